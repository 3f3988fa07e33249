"""An export is untrusted: each fault is named, and whatever is accepted can be played."""

import gzip
import json
import random

import pytest

from bot.actions.data import archive, importing
from rules.core import Refusal
from tests.campaigns import FIXTURES
from tests.fuzz import exports

TITAS, TARGET_20 = ((FIXTURES / f"export-1-{game}.json").read_bytes() for game in ("titas", "target20"))
MAUD, KRELL = "characters.1", "characters.0"
FOCUSES = "Stamina, Grace, Smarts, Charisma"


def changed(content, path, value):
    document = json.loads(content)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    node = document
    for step in steps:
        node = node[step]
    node[last] = value(document) if callable(value) else value
    return json.dumps(document).encode()


def refusal(content):
    with pytest.raises(Refusal) as raised:
        importing.read(content)
    return str(raised.value)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("format", "other", "not a campaign"),
        ("version", 3, "versions 1 to 2"),
        ("version", True, "versions 1 to 2"),
        ("bids", [], "at bids: Extra inputs"),
        ("name", " ", "at name: this cannot be empty"),
        ("name", "x" * 41, "at most 40"),
        ("settings.world_pay", 1001, "settings, world_pay"),
        ("scene.clock", -1, "scene, clock"),
        ("scene.threats", ["cold"], "TITAS has no supplies or threats"),
        ("species", [{"name": "Gorn"}], "has no species"),
        ("players.0.id", 12, "players number 1, id"),
        ("players.0.id", str(2**63), "not an id"),
        ("players.0.id", lambda file: file["players"][1]["id"], "is there twice"),
        ("players.0.name", "\x02p1:Ada\x03", "control character"),
        ("players.0.bank", 14, "the bank is 14, but the ledger sums to 15"),
        ("players.0.bank", True, "players number 1, bank"),
        ("players.0.using", ["7"], "not in the file"),
        ("players.0.organiser", True, "Extra inputs"),
        (f"{MAUD}.owner", "7", "the character Maud: its player 7 is not among the players"),
        (f"{MAUD}.shared", lambda file: [file["characters"][1]["owner"]], "is there twice"),
        (f"{MAUD}.secrecy", "unseen", "only an NPC"),
        (f"{MAUD}.portrait", "ftp://example.org/a.png", "https"),
        (f"{MAUD}.build", [f"Sinew 13, {FOCUSES}"], "91 of 40 Character Points"),
        (f"{MAUD}.build", [f"Sinew 2, Grce, {FOCUSES}"], "Did you mean"),
        (f"{MAUD}.build", ["Sinew 2"], "Focus"),
        (f"{MAUD}.condition.hp", 3, "a sheet of TITAS has no hp"),
        (f"{MAUD}.condition.wounds", [{"level": "Major"}], "needs an Attribute"),
        (f"{MAUD}.condition.effects", [{"name": "a"}] * 2, "is there twice"),
        ("inventions.0.stats", "Burning", "the item Sabre"),
        ("inventions.0.name", "longsword", "the book has an item"),
        ("journal.0.at", 10**18, "journal number 1, at"),
        ("journal.0.lines", [], "journal number 1, lines"),
        ("journal.0.lines", ["\x02c" + "9" * 5000 + ":x\x03"], "broken name"),
        ("journal.0.lines", ["x" * 50_001], "at most 50,000"),
        ("journal.0.private", [1], "does not have"),
    ],
    ids=lambda each: each[:25] if isinstance(each, str) else "",
)
def test_a_fault_is_named(path, value, words):
    assert words in refusal(changed(TITAS, path, value))


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (f"{KRELL}.kind", "Traveller", "no Traveller"),
        (f"{KRELL}.condition.hp", 13, "13 HP, of at most 12"),
        (f"{KRELL}.condition.wielded", "Spoon", "not one of its weapons"),
        (f"{KRELL}.condition.wounds", [], "has no wounds"),
        (f"{KRELL}.build", ["Level 99"], "Level goes from"),
        ("species.0.name", "human", "The Human is fixed"),
        ("species.0.defaults", "Hands 999", "the species Gorn"),
    ],
)
def test_a_fault_of_target_20_is_named(path, value, words):
    with pytest.raises(Refusal, match=words):
        importing.read(changed(TARGET_20, path, value))


def test_what_is_not_an_export_is_refused():
    assert "empty" in refusal(b"")
    assert "not UTF-8" in refusal(TITAS.decode().encode("utf-16"))
    assert "not JSON" in refusal(TITAS[:-9])
    assert "not JSON" in refusal(b"[" * 100_000)
    assert "not a campaign" in refusal(b"[]")
    assert "damaged" in refusal(gzip.compress(TITAS)[:-20])
    assert "more than 40 MiB" in refusal(gzip.compress(b" " * 2**20) * 41)


def test_a_file_saved_again_on_windows_or_packed_is_read():
    for content in (b"\xef\xbb\xbf" + TITAS.replace(b"\n", b"\r\n"), gzip.compress(TITAS)):
        assert importing.read(content).campaign.name == "Voyage"


def test_a_file_too_large_for_discord_is_packed_and_then_loses_its_oldest_entries(monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_FILE", 1000)
    assert archive.pack("a", {"name": "x"}, ["same"] * 500)[::2] == ("a.json.gz", 0)
    entries = [str(3**number) for number in range(200)]
    _, content, cut = archive.pack("a", {"name": "x"}, entries)
    assert len(content) <= 1000
    assert json.loads(gzip.decompress(content)) == {"name": "x", "journal": entries[cut:]}


def test_any_change_is_refused_or_playable():
    changes = random.Random(1)
    accepted = [exports.attempt(b"\0" + changes.randbytes(8)) for _ in range(150)]
    assert set(accepted) == {True, False}
