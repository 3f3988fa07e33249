"""Rolling in public and in secret, macros, and where they all work."""

import discord
import pytest

from tests.table import Answer, text_of


async def test_a_roll_needs_no_campaign_and_writes_nothing(table):
    ada, ben, *_ = table.players
    await table.env.settle()  # joining the server is noted
    before = table.database.total_changes
    table.script(2, 6, 3, 5, 1, 1, 1, 4)
    first = await ada("roll", dice="4D6 K3 # stats")
    assert first.markdown == "**14** · stats\n4d6kh3 (~~2~~, 6, 3, 5)"
    assert table.database.total_changes == before
    await table.restart()
    before = table.database.total_changes  # starting notes the time
    assert (await ben.press("Roll Again")).text.startswith("6 · stats\n4d6kh3 (1, 1, ~~1~~, 4)\nRolled again by Ben")
    assert table.database.total_changes == before


async def test_bad_notation_is_a_private_error_with_a_caret(table):
    answer = await table.players[0]("roll", dice="1d20 + ")
    assert answer.refuses("^")
    assert table.public == []


async def test_fifty_big_rolls_show_every_total(table):
    table.script(*[100] * 5000)
    assert (await table.players[0]("roll", dice="50x 100d100")).markdown.count("**10000**") == 50


async def test_the_same_interaction_delivered_twice_rolls_once(table):
    events = []
    table.env.backend.subscribers.append(lambda *event: events.append(event))
    await table.players[0]("roll", dice="1d20")
    table.script(7)
    table.env.backend.emit(*next(event for event in events if event[0] == "INTERACTION_CREATE"))
    await table.env.settle()
    assert table.dice.faces == [7]
    assert len(table.public) == 1


@pytest.mark.parametrize("in_campaign", [False, True])
async def test_a_private_roll_is_revealed_once_with_the_same_dice(table, in_campaign):
    ada, ben = await table.gather(2) if in_campaign else table.players[:2]
    seen = ben.sees()
    table.script(3, 17, 9)
    await ada("roll", dice="1d20", visibility="private")
    kept = await ada("roll", dice="1d20+1 # sneak", visibility="private")
    await ada("roll", dice="1d20", visibility="private")
    assert kept.private
    assert ben.sees() == seen
    await table.restart()
    revealed = await ada.press("Reveal", on=kept)
    assert not revealed.private
    assert "with 2 other private rolls since their last reveal.\n18 · sneak\n1d20 (17) + 1" in revealed
    assert (await ada.press("Reveal", on=kept)).refuses("revealed that roll already")
    assert ben.sees().count("18 · sneak") == 1


@pytest.mark.parametrize(("visibility", "roller_sees"), [("world", True), ("blind", False)])
async def test_rolls_and_checks_for_the_world(table, visibility, roller_sees):
    ada, ben, cleo, _ = await table.seat()
    table.script(4711)
    assert (await cleo("roll", dice="1d9999", visibility=visibility)).private
    assert table.pinged == ["Ada"]
    assert (await ben.press("Read")).refuses("not for you")
    assert "4711" in await ada.press("Read")
    table.script(813)
    await cleo("check", using="Smarts", difficulty=999, visibility=visibility)
    assert "Maud fails at Smarts.\n🎲 813" in await ada.press("Read")
    for player, entitled in ((ada, True), (ben, False), (cleo, roller_sees)):
        await player("journal")
        assert ("4711" in player.sees(), "813" in player.sees(), "fails" in player.sees()) == (entitled,) * 3


async def test_a_private_check_is_revealed_with_its_working(table):
    ada, _, cleo, _ = await table.seat()
    table.script(5)
    await cleo("check", using="Smarts", visibility="private")
    assert "Smarts" not in await ada("journal")
    assert "Maud succeeds at Smarts.\n🎲 5 in D20 against Threshold 5" in await cleo.press("Reveal")


async def test_macros_belong_to_a_player_and_take_additions(table):
    ada, ben, *_ = table.players
    assert "Saved Knight's Blade as 1d8 + 3" in await ada("macro save", name="Knight's Blade", dice="d8+3")
    await ada("macro save", name="bow", dice="1d20+5 # longbow")
    assert await ada.suggestions("roll", "dice") == ["bow", "Knight's Blade"]
    assert await ben.suggestions("roll", "dice") == []
    table.script(4, 4, 4, 10, 3, 18, 1, 2)
    assert (await ada("roll", dice="knight’s blade")).text.startswith("7 · Knight's Blade")
    assert (await ada("roll", dice="kni")).text.startswith("7 ")
    assert (await ada("roll", dice="Knight's Blade * 2")).text.startswith("14 ")
    assert (await ada("roll", dice="bow + 2")).text.startswith("17 · longbow")
    assert (await ada("roll", dice="bow adv # at the wolf")).text.startswith("23 · at the wolf")
    assert (await ada("roll", dice="2x bow")).text.startswith("6, 7 ")
    assert (await ada("roll", dice="bwo")).private
    assert (await ben("roll", dice="bow")).private
    assert "It was 1d20 + 5 # longbow" in await ada("macro delete", name="BOW")
    assert (await ada("roll", dice="bow")).private


async def test_a_macro_is_validated_when_it_is_saved(table):
    ada = table.players[0]
    assert (await ada("macro save", name="bow", dice="1d20 +")).refuses("^")
    assert (await ada("macro save", name="d20", dice="1d6")).refuses("is a roll already")
    assert "None yet" in await ada("macro list")


async def test_sixty_long_macros_still_list(table):
    ada = table.players[0]
    for number in range(60):
        await ada("macro save", name=f"m{'*' * 36}{number:02}", dice="1d6 # " + "_" * 490)
    pages = [await ada("macro list")]
    while "[More]" in pages[-1]:
        pages.append(await ada.press("More"))
    assert all(any(f"*{number:02} " in page for page in pages) for number in range(60))
    assert len(await ada.suggestions("roll", "dice")) == 25


async def test_dice_macros_and_rules_work_in_direct_messages_and_threads(table):
    ada = table.players[0]
    user = ada.member.user
    assert "Saved bow" in Answer(await user.slash("macro save", name="bow", dice="1d1+5"))
    assert Answer(await user.slash("roll", dice="bow")).text.startswith("6 ")
    assert "[Reveal]" in Answer(await user.slash("roll", dice="bow", visibility="private"))
    assert "Evasive" in Answer(await user.slash("rules", topic="evasive"))
    assert "Mean 6" in Answer(await user.slash("odds", dice="bow"))
    assert Answer(await user.slash("sheet")).refuses("needs a server")
    assert Answer(await user.slash("campaign create", name="Alone")).refuses("needs a server")
    for parent in (table.channel, table.guild.create_forum_channel("forum")):
        assert (await ada("roll", channel=table.new_thread(parent), dice="bow")).text.startswith("6 ")


async def test_where_only_a_user_has_installed_the_app_there_is_no_campaign(table, monkeypatch):
    ada, _ = await table.gather(2)
    monkeypatch.setattr(discord.Interaction, "is_guild_integration", lambda _: False)
    monkeypatch.setattr(discord.Interaction, "is_user_integration", lambda _: True)
    assert not (await ada("roll", dice="1d6")).private
    assert (await ada("spotlight")).refuses("needs a server that has this bot")


@pytest.mark.parametrize("text", ["@everyone", "**a", "||a||", "`a`", "# a", "_a_ ~~b~~", "[a](https://a.example)"])
async def test_players_text_shows_as_typed_and_pings_nobody(table, text):
    ada, ben = table.players[:2]
    answers = [await ada("roll", dice=f"1d6 # {text}"), await ada("campaign create", name=text)]
    await ben("campaign join")
    await ada("session start")
    answers += [
        await ada("journal", note=text),
        await ada("journal"),
        await ada("campaign bank", player=ben, change=1, reason=text),
        await ada("spotlight", player=ben),
        await ada("scene set", environment=text),
        await ada("macro save", name=f"m{text}m", dice="1d6"),
        await ada("macro list"),
        await ben("character create", name=text, kind="Traveller", build="Stamina, Grace, Smarts, Charisma"),
        await ben("check", using="Grace"),
        await ben("sheet", character=f"x{text}x" * 3),
        await ada("session end"),
    ]
    assert all(text in answer for answer in answers), [answer for answer in answers if text not in answer]
    # Unescaped, a mark would be swallowed by `text_of` as Discord would swallow it; the rest must be escaped too.
    assert not any(mark in answer.markdown for answer in answers for mark in ("||", " @everyone", "~~b", "s://"))
    assert not any(table.pings(message) for message in table.channel.history() if text in text_of(message))


async def test_the_start_of_a_macros_name_is_never_taken_for_a_shorter_one(table):
    ada = table.players[0]
    for name, dice in {"bow": "1d1", "bow damage": "3d1", "fireball": "8d1"}.items():
        await ada("macro save", name=name, dice=dice)
    for typed, total in {"bow": 1, "bow dam": 3, "bow dam + 1": 4, "fire + 2": 10, "bow at dawn": 1}.items():
        assert (await ada("roll", dice=typed)).markdown.startswith(f"**{total}**"), typed
