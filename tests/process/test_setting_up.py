"""Settings, `titas invite` and `titas doctor`."""

import asyncio
import os
import ssl
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.host import config, doctor, invite
from bot.host.connection_faults import discord_explained
from bot.store import backups
from bot.store.failure import Failure
from tests.loopback import APP, INVITE_PERMISSIONS
from tests.process.host import TOKEN, damage

LINK = f"/oauth2/authorize?client_id={APP}&scope=bot+applications.commands&permissions={INVITE_PERMISSIONS}"


async def test_invite_reads_dot_env_and_asks_discord_nothing(host):
    (host.folder / ".env").write_text(f'\ufeffDISCORD_TOKEN="{TOKEN}"\r\n')
    assert (await host.titas("invite", DISCORD_TOKEN="")).out.endswith(f"{LINK}\n")
    assert not host.requests


@pytest.mark.parametrize("token", ["token", "a", "bm90IGFuIGlk.x.y"])
def test_invite_says_when_it_has_no_bots_token(token):
    with pytest.raises(Failure, match="not a bot's token"):
        invite.application_of(token)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"TITAS_RATE_LIMIT=fast", "TITAS_RATE_LIMIT is not usable: it should be a valid integer"),
        (b"TITAS_BACKUP_DAYS=-1", "TITAS_BACKUP_DAYS is not usable"),
        (b"TITAS_LOG_LEVEL=loud", "'DEBUG', 'INFO', 'WARNING' or 'ERROR'"),
        (b"DISCORD_TOKEN=Bot abc", "paste the token alone"),
        ("DISCORD_TOKEN=abc".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, monkeypatch, text, words):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_bytes(text)
    with pytest.raises(Failure, match=words):
        config.load().token()


async def test_doctor_passes_a_new_host_and_makes_nothing(host):
    ran = await host.titas("doctor")
    assert (ran.code, ran.err) == (0, "")
    assert [line[:2] for line in ran.out.splitlines()] == ["ok"] * 4
    assert LINK in ran.out
    assert TOKEN not in ran.out
    assert not list(host.folder.iterdir())


async def test_doctor_says_how_to_mend_everything_at_once(host, database):
    damage(backups.daily(database, host.folder / "backups"))
    damage(database)
    host.application = {"interactions_endpoint_url": host.url}
    ran = await host.titas("doctor")
    assert ran.fails("Mend each line")
    assert [line[:3] for line in ran.out.splitlines()] == ["ok ", "FIX", "FIX", "FIX"]
    for mend in ("empty the Interactions Endpoint URL", "`titas restore`", "take another with `titas backup`"):
        assert mend in ran.out


@pytest.mark.parametrize(
    ("scopes", "permissions", "words"),
    [
        (["applications.commands"], "0", LINK),  # as the Portal makes it
        (["applications.commands", "bot"], "2048", "Embed Links"),
        (["applications.commands", "bot"], INVITE_PERMISSIONS, "ok  Token"),
    ],
)
async def test_doctor_checks_the_portals_install_link(host, monkeypatch, capsys, scopes, permissions, words):
    offered = {"oauth2_install_params": {"scopes": scopes, "permissions": permissions}}
    host.application = {"integration_types_config": {"0": offered, "1": {}}}
    monkeypatch.setattr(discord.http.Route, "BASE", f"{host.url}/api")
    monkeypatch.setattr(doctor, "load", lambda: config.Config(discord_token=TOKEN, titas_database=host.database))
    monkeypatch.setattr(doctor, "start_logging", lambda _: None)
    assert await asyncio.to_thread(doctor.examine) is words.startswith("ok")
    assert words in capsys.readouterr().out


def test_an_untrusted_certificate_is_not_blamed_on_the_network():
    untrusted = ssl.SSLCertVerificationError()
    untrusted.verify_message = "self-signed certificate"
    with pytest.raises(Failure, match=r"does not trust the certificate.*self-signed"), discord_explained():
        raise aiohttp.ClientConnectorCertificateError(SimpleNamespace(host="localhost", port=443, ssl=True), untrusted)
