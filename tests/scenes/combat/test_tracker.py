"""The combat tracker and its promises."""

import asyncio
import random
import re
from typing import NamedTuple

import pytest

from bot.actions.combat import rounds, tracker
from bot.actions.story import scenes
from bot.actions.target20 import hitpoints
from bot.actions.titas import wounds
from bot.engine import views
from bot.engine.state import Secrecy
from rules.core import Refusal
from tests.builds import GUARD
from tests.scenes.directly import act, arguments_of
from tests.table import text_of

MAUD_SKRIT_SEER = (5, 1, 15, 1, 10, 1)  # a d20 and a lot for each of Seer, Maud and Skrit


def rows(text):
    return re.findall(r"^\d+\. .*", text, flags=re.MULTILINE)


async def test_the_party_and_four_guards_take_two_commands(table):
    ada, ben, cleo, dev = await table.gather(4)
    await ada("session start", world=ada, traveller=ben)
    await ben("character pregen", name="The Duellist")  # Legerity 7
    await cleo("character pregen", name="Dot Fenwick")  # Legerity 5
    assert (await ben("combat start")).refuses("Only the World")
    table.script(10, 1, 12, 2, *(1, 1), *(20, 1), *(2, 1), *(2, 2))
    await ada("combat start")
    assert table.pinged == ["Ben"]  # level at 17, and quicker
    await ada("combat add", character="Guard", count=4)
    assert rows(table.card) == [
        "1. ▶ Guard 2",
        "2. The Duellist",
        "3. Dot Fenwick",
        "4. Guard 4",
        "5. Guard 3",
        "6. Guard 1",
    ]
    assert "[Attack] [Next]" in table.card
    assert table.pinged == ["Ada"]
    assert (await ada.press("Back")).refuses("first turn")
    assert (await ben.press("Next")).refuses("Only the World")
    await ada.press("Next")
    assert table.pinged == ["Ben"]
    assert (await ada.press("Attack")).refuses("None of your NPCs is up")
    assert (await dev.press("Attack")).refuses("no character yet")
    assert "[Guard 2] [Guard 4] [Guard 3] [Guard 1] [The Duellist]" in await cleo.press("Attack")

    assert (await ada("combat add", character="Guard 1")).refuses("Give a count")
    assert "Guard joins" in await ada("combat add", character="Guard")
    assert "Guard 5 joins" in await ada("combat add", character="Guard", count=1)
    assert "Dot Fenwick now goes first" in await ada("combat move", character="Dot", before="Guard 2")
    assert "▶ The Duellist" in table.card
    await ada("combat show")
    assert sum(bool(message.embeds) and "Combat" in text_of(message) for message in table.channel.history()) == 1


async def test_each_channel_and_thread_has_its_own(table):
    ada, *_ = await table.seat()
    cellar = table.guild.create_text_channel("cellar")
    thread = table.new_thread(table.channel)
    await ada("combat start")
    assert (await ada("combat start")).refuses("A combat is running here")
    assert (await ada("combat next", channel=cellar)).refuses("no combat in this channel")
    assert "Nobody is fighting yet" in await ada("combat start", channel=thread)
    await ada("combat add", channel=thread, character="Guard")
    assert "round 1" in await ada("combat show", channel=thread)
    await ada("combat remove", channel=thread, character="Guard")
    await ada("combat add", channel=thread, character="Guard")
    assert "Round 2: Guard is up" in await ada("combat next", channel=thread)
    assert "round 1" in table.card
    assert "Guard" not in table.card


async def test_two_people_pressing_next_together_advance_once(table):
    ada, _, cleo, _ = await table.seat()
    table.script(*MAUD_SKRIT_SEER)
    press = arguments_of((await ada("combat start")).message, "Next")
    presses = (act(table, player, rounds.next_turn, *press) for player in (cleo, ada))
    _, second = await asyncio.gather(*presses, return_exceptions=True)
    assert "That turn has passed already" in str(second)
    assert "2. ▶ Skrit" in await ada("combat show")


async def test_the_unseen_leave_no_gap(table):
    ada, ben, cleo, dev = await table.seat()
    await ada("character create", name="Lurker", kind="NPC", build=GUARD)
    table.script(*MAUD_SKRIT_SEER, 12, 1)
    await ada("combat start")
    before = table.public
    assert (await ada("combat add", character="Lurker")).private
    assert (await ada("combat move", character="Lurker", before="Skrit")).private
    assert table.public == before
    assert "2. Lurker · unseen" in await ada.press("Details")
    assert rows((await ben.press("Details")).text) == ["1. ▶ Maud", "2. Skrit", "3. Seer"]
    assert (await ada("combat move", character="Seer", before="Lurker")).private
    assert rows(table.card) == ["1. ▶ Maud", "2. Seer", "3. Skrit"]
    await cleo.press("Next")
    assert "Skrit is up" in await ben.press("Next")
    assert "[Maud] [Seer]" in await dev.press("Attack")
    assert await dev.suggestions("attack", "target", "lur") == []
    await dev("journal")
    assert "Lurker" not in dev.sees()
    table.script(20)
    await ada("attack", target="Maud", character="Lurker")
    assert rows(table.card) == ["1. Maud", "2. Seer", "3. Lurker", "4. ▶ Skrit"]
    await ada("combat remove", character="Lurker")
    assert (await ada("combat add", character="Lurker", secrecy="unseen")).refuses("named already")


async def test_fifty_combatants_with_long_names_and_many_wounds_fit(table):
    """simcord refuses any message that Discord would."""
    ada, _, cleo, _ = await table.seat()
    name = "*_~|" * 10
    await ada("character create", name=name, kind="NPC", build=GUARD)
    await ada("scene set", environment="_" * 100)
    await ada("combat start")
    await ada("combat add", character=name, count=47)
    assert (await ada("combat add", character="Guard")).refuses("at most 50")

    def wound_all(at):
        for each in views.combatants(at, rounds.here(at)):
            for level in ("Grievous", "Major", "Minor"):
                for attribute in ("Sinew", "Legerity", "Reason", "Spirit"):
                    wounds.give(at, each.id, level, attribute)
            wounds.give(at, each.id, "Fatal")

    await act(table, ada, wound_all)
    shown = rows((await ada("combat show")).text)
    assert len(shown) == len(rows((await ada.press("Details")).text)) == 50
    assert all("dying" in row for row in shown)
    assert len({row.split(". ", 1)[1] for row in shown}) == 50, "the copies can be told apart"
    await cleo.press("Attack")
    table.script(20)
    assert "Maud misses Seer" in await cleo.choose("Seer")
    assert "is dying" in await ada("scene time", minutes=1)
    assert "The combat ends" in await ada("combat end")


class Position(NamedTuple):
    round: int
    turn: int
    sheets: dict
    first: int  # of those who can take a turn


def position(at):
    fight = rounds.here(at)
    fighters, able = views.combatants(at, fight), rounds.able(at, fight)
    assert not any(each.unseen and each.id == fight.turn for each in fighters)
    first = next((each.id for each in fighters if each.id in able), 0)
    return Position(fight.round, fight.turn, {each.id: each.sheet for each in fighters}, first)


def any_change(chance, ids, ruleset):
    """An action and its arguments."""
    add = (tracker.add, "Guard", 2, chance.choice(list(Secrecy)))
    if not ids:
        return add
    someone = chance.choice(ids)
    harm = (wounds.give, someone, "Fatal") if ruleset == "TITAS" else (hitpoints.damage, "9", someone, "plain")
    others = [(tracker.remove, someone), (tracker.move, someone, chance.choice(ids)), (rounds.back,)]
    return chance.choice([add, harm, *others] if len(ids) < 6 else [(tracker.remove, someone), harm])


@pytest.mark.parametrize("ruleset", ["TITAS", "Target 20"])
async def test_whatever_has_happened_the_promises_hold(table, ruleset):
    """In Target 20 the fight is in vacuum, so that the end of each round has something to undo."""
    (ada,), chance, rounds_undone = await table.gather(1, ruleset), random.Random(ruleset), 0

    async def do(action, *arguments):
        await act(table, ada, action, *arguments)
        return (await act(table, ada, position)).result

    await act(table, ada, scenes.set_scene, "Vacuum")
    now = await do(tracker.start)
    for _ in range(100):
        action, *arguments = any_change(chance, list(now.sheets), ruleset)
        try:
            before = await do(action, *arguments)
        except Refusal:
            continue
        if action is tracker.remove and arguments != [now.turn]:
            assert (before.round, before.turn) == (now.round, now.turn)

        now = await do(rounds.next_turn)
        if now.round == before.round and now.turn == now.first:
            continue  # whoever was up had fallen, so this round has no earlier turn to go back to
        assert (await do(rounds.back)).sheets == before.sheets
        assert await do(rounds.next_turn) == now
        rounds_undone += now.round > before.round
    assert rounds_undone > 10


async def test_a_turn_can_be_ended_from_its_attack_and_the_dying_treated_from_the_tracker(table):
    ada, ben, cleo, _ = await table.seat()
    table.script(1, 1, 20, 1, 1, 1)
    await ada("combat start")
    await ada("combat add", character="Guard")
    await ada("combat move", character="Maud", before="Seer")
    await ada("combat move", character="Guard")
    await ada("combat move", character="Skrit", before="Guard")
    table.script(20, 20)
    assert "[Next]" not in await ben("attack", target="Guard"), "it is not the Seer's turn"
    missed = await cleo("attack", target="Guard")
    assert (await ben.press("Next", on=missed)).refuses("Only the World")
    assert "Seer is up" in await cleo.press("Next", on=missed)

    await ada("wound give", character="Skrit", level="Fatal")
    assert "[Treat: Skrit]" in table.card
    table.script(1)
    assert "Maud treats Skrit" in await cleo.press("Treat: Skrit")
    assert "Treat" not in table.card


async def test_a_combat_in_a_deleted_thread_can_be_ended(table):
    ada, *_ = await table.seat()
    thread = table.new_thread(table.channel)
    await ada("combat start", thread)
    table.env.backend.delete_channel(thread.id)
    assert "Fighting in another channel: Seer, Maud and Skrit" in await ada("combat start")
    assert (await ada("combat add", character="Maud")).refuses("everywhere")
    await ada("combat end", everywhere=True)
    await ada("combat start")
    assert "Maud" in table.card
