"""Notes behind a Read button."""

from bot.actions.checks import calls
from bot.actions.whispers import notes
from bot.engine.table import Seat, Table


async def test_a_whisper_and_its_answers_reach_two_players_alone(table):
    ada, ben, cleo, dev = await table.seat()
    assert (await cleo("whisper", player=cleo, text="hm")).refuses("someone else")
    assert (await cleo("whisper", player=table.new_player("Zed"), text="hm")).refuses("not in Voyage")
    assert (await cleo("whisper", player=dev, text="I have the key")).private
    assert table.public[-1] == f"<@{dev.id}> something private waits for you.\n[Read]"
    assert table.pinged == ["Dev"]
    assert (await ada.press("Read")).refuses("not for you")

    opened = await dev.press("Read")
    assert "Cleo whispers:\nI have the key" in opened
    form, second_form = await dev.press("Answer"), await dev.press("Answer")
    await dev.submit(form, text="Keep it\nhidden")
    assert (await dev.submit(second_form, text="again")).refuses("answered already")
    assert "Dev whispers:\nKeep it\nhidden\n[Answer]" in await cleo.press("Read")

    await ben.submit(await ben("whisper", player=ada), text="The cellar")
    assert "The cellar" in await ada.press("Read")
    for outsider in (ada, ben):
        await outsider("journal")
        assert "key" not in outsider.sees()
    assert "I have the key" in await dev("journal")
    assert b"I have the key" in await (await dev("privacy export")).file()


async def test_each_answer_to_a_psychic_names_its_mind(table):
    _, ben, cleo, dev = await table.seat()
    forms = {}
    for player, mind in ((cleo, "Maud"), (dev, "Skrit")):
        table.script(1)
        await ben("psychic", action="Read Mind", target=mind)
        await player.press("Read")
        forms[player] = await player.press("Answer")
    for player, mind, thought in ((dev, "Skrit", "Supper"), (cleo, "Maud", "Home")):
        await player.submit(forms[player], text=thought)
        assert f"What is {mind} thinking just now? The answer:\n{thought}" in await ben.press("Read")


async def test_what_a_player_owes_is_listed_with_its_channel(table):
    ada, ben, cleo, _ = await table.seat()

    def owed(db):
        there = Table(db, Seat(cleo.id, "Cleo", table.guild.id, table.channel.id, 0), table.dice)
        asked = [(call.channel, [each.name for each in waiting]) for call, waiting in calls.owed(there)]
        return [(note.channel, note.text) for note in notes.owed(there)], asked

    thread = table.new_thread(table.channel)
    await ada("call", channel=thread, using="Grace", who="Maud")
    await ada("whisper", player=ben, text="Not for her")
    await ada("whisper", player=cleo, text="Behind you")
    assert await table.database.transact(owed) == ([(table.channel.id, "Behind you")], [(thread.id, ["Maud"])])
    await cleo.press("Read")
    assert (await table.database.transact(owed))[0] == []
