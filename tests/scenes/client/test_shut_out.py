"""Play where the bot may not post, as in a private thread. `pytest --shut-out` runs every scene in that way."""

import discord

from bot.client import access
from tests.table import text_of

MINUTE = 60


async def open_auction(table):
    ada, ben, cleo, dev = await table.gather(4)
    await ada("session start", world=ada, traveller=dev)
    await ada("session end")
    await ada("rotation start")
    return ada, ben, cleo


async def test_secrets_and_calls_reach_the_right_people(table):
    table.shut_out()
    ada, ben, cleo, dev = await table.seat()
    table.script(417)
    await cleo("roll", dice="1d1000 # hush", visibility="blind")
    assert table.pinged == ["Ada"]
    assert "417" in await ada.press("Read")
    assert "417" not in cleo.sees()
    assert "hush" not in dev.sees()

    call = await ada("call", using="Grace")
    await ben.press("Roll")
    assert "Seer" in table.card
    edit = table.env.http_requests[-1].json["data"]
    assert "content" not in edit, "Discord would rebuild its mentions"
    assert set(map(int, edit["allowed_mentions"]["users"])) == {cleo.id, dev.id}
    assert table.channel.history()[-1].id == call.message.id


async def test_a_card_is_edited_while_its_token_lasts_and_is_then_posted_again(table):
    table.shut_out()
    ada, ben, cleo = await open_auction(table)
    assert "deadlines would pass unannounced" in ada.sees()
    count = len(table.public)
    await ada("bid", amount=14)
    assert "Ada · bank 15 · ✅ has bid" in table.card
    assert len(table.public) == count

    await table.env.advance_time(16 * MINUTE)
    table.shut_out()
    await ben("bid", amount=2)
    assert "Ben · bank 3 · ✅ has bid" in table.public[-1]
    assert table.pinged == []
    await cleo("bid", amount=1)
    assert "Ada is first and pays 14" in table.public[-1]
    assert table.pinged == ["Ben", "Cleo"]
    assert "[Bid]" not in table.public[-2]
    assert "deadlines would" not in cleo.sees(), "the advice is given once"


async def test_a_card_is_never_posted_in_another_channel(table):
    _, ben, _ = await open_auction(table)
    await table.restart()
    table.shut_out()
    hall = table.guild.create_text_channel("hall")
    await ben("bid", hall, amount=2)
    assert f"cannot update its card in <#{table.channel.id}>" in ben.sees(hall)
    assert hall.history() == []


async def test_a_private_commands_news_goes_through_the_channel_where_it_can(table):
    table.let_in()
    ada, ben, cleo = await open_auction(table)
    for player in (ada, ben, cleo):
        bid = await player("bid", amount=3 if player is ada else 1)
    assert "Ada is first" in table.public[-1]
    assert bid.result.followups == []


async def test_the_advice_fits_the_place(table, monkeypatch):
    ada, _, _ = await open_auction(table)

    async def advice_in(channel):
        await ada("rotation start", channel)
        return text_of(ada.messages(channel)[-1])

    mute = {
        table.guild.default_role: discord.PermissionOverwrite(send_messages=False),
        table.guild.roles["players"]: discord.PermissionOverwrite(send_messages=True),
    }
    muted = table.guild.create_text_channel("muted", overwrites=mute)
    assert (await advice_in(muted)).endswith("in this channel: Send Messages.")
    assert (await advice_in(table.guild.create_voice_channel("voice"))).endswith("in this channel: Connect.")

    table.shut_out()
    thread = table.new_thread(table.channel)
    monkeypatch.setattr(discord.Thread, "is_private", lambda _: True)
    assert "in this thread, which adds me" in await advice_in(thread)
    assert "permissions" not in ada.sees(thread)

    monkeypatch.setattr(access, "is_member", lambda _: False)
    other = table.guild.create_text_channel("other")
    await ada("campaign create", other, name="Second")
    assert "scope=bot+applications.commands&permissions=274877959168" in ada.sees(other)
