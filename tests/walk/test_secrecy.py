"""Two tables make the same random moves, and differ only in Ada's secrets. Nobody else can tell them apart."""

import re
from difflib import unified_diff
from random import Random

import pytest

from bot.engine.perform import perform
from tests import builds, campaigns
from tests.walk import walking
from tests.walk.moves import Chooser, Command, Submit, Wait, controls, visible

ADA, BEN, OTHERS = 0, 1, (1, 2, 3)
# Once the walk is over, Ada does what bears on the unseen. Then Ben, an organiser, looks wherever a secret might be.
STIRRING = [("combat show", {}), ("scene time", {"hours": 2}), *[("combat next", {})] * 7]
PRYING = [(name, {}) for name in ("campaign status", "campaign export", "privacy export", "character list", "undo")]
PRYING += [("journal", {}), ("journal", {"story": True}), ("journal", {"search": "ferryman"}), ("spotlight", {})]
PRYING += [("lore list", {}), ("lore list", {"search": "ferryman"}), ("lore show", {"name": "Hush"})]
PRYING += [("sheet", {"character": "Hush"}), ("sheet", {"character": "Maud"}), ("combat show", {})]
# With these Ada would act on her secrets, or hand them on, which is hers to do.
GIVING_AWAY = {"privacy erase", "undo", "character reveal", "character give", "lore add"}


def seen(table, player, channel):
    """Each message as a player gets it: its words, files and menus, its audience and cause, its pings and edits."""
    return [_described(table, message) for message in visible(table, player, channel)]


def _described(table, message):
    shown = [
        (each.get("label"), each.get("placeholder"), [{**option, "value": ""} for option in each.get("options", ())])
        for each in controls(message)
    ]
    files = [_text_of(table, each) for each in message.attachments]
    whole = repr([message.content, message.embeds, files, shown, message.is_ephemeral, message.ping_user_ids])
    whole += f" in answer to {(message.interaction_metadata or {}).get('user', {}).get('id')}"
    whole += " (edited)" if message.edited_timestamp else ""
    for each in (*table.players, *table.channels):
        whole = whole.replace(str(each.id), each.name)
    return re.sub(r"<t:\d+|\d{15,}", "#", whole)


def _text_of(table, attachment):
    return table.env.backend.cdn.get(attachment["url"]).decode(errors="replace")


async def keep_secrets(twins, ruleset, step):
    """Only the second table's Ada has anything to hide."""
    plain, secretive = (each.players[ADA] for each in twins)
    name = "Hush" if step < 40 else f"Hush {step}"
    build = builds.GUARD if ruleset == "TITAS" else "Level 2"
    for ada in (plain, secretive):  # who may have left, and would be seen to join again
        await ada("campaign join")
    await secretive("character create", name=name, kind="NPC", build=build)
    await secretive("combat add", character=name, secrecy="unseen")
    await secretive("combat add", character=name, count=1, secrecy="unseen")  # a copy, who stays fit
    if ruleset == "TITAS":
        await secretive("wound give", character=name, level="Fatal")
    else:
        await secretive("damage", character=name, amount="12", kind="direct")
    await secretive("journal", note="Hush, it is the ferryman", private=True)
    await secretive("item create", name=name)
    await secretive("lore add", name=name, text="The ferryman drowned in the lagoon.", secret="Guard")
    for ada, face in ((plain, 1), (secretive, 20)):
        ada.table.script(face)
        await ada("roll", dice="1d20", visibility="private")  # both roll, as a reveal says how many were kept back
        await ada("character use", character="Guard")


async def differ_in_a_blind_result(twins, ruleset):
    for table, face in zip(twins, (1, 20), strict=True):
        ada, _, cleo, _ = table.players
        options = {"using": "Reason"}
        if ruleset == "TITAS":
            await ada("character unfamiliar", character="Maud", topic="Venice", penalty=3)
            options = {"using": "Smarts", "skill": "Craft (Medicine)", "topic": "Venice"}
        table.script(face)
        await cleo("check", visibility="blind", **options)


async def differ_in_a_losing_bid(twins):
    for table, amount in zip(twins, (0, 2), strict=True):
        ada, *others = table.players
        table.dice.random.seed(0)
        await ada("session end")
        await ada("rotation start")
        await ada("bid", amount=amount)
        for player in others:
            await player("bid", amount=3)


def is_fair(move, secretive):
    """Whether Ada could make this move knowing none of her secrets."""
    if move.player != ADA:
        return True
    if isinstance(move, Command):
        return move.name not in GIVING_AWAY and "Hush" not in repr(move.options)
    menus = secretive.forms[move.step].form if isinstance(move, Submit) else None  # it chooses by position
    return "Hush" not in repr([move, menus])


@pytest.mark.parametrize("seed", walking.SEEDS)
@pytest.mark.parametrize(("ruleset", "in_auction"), [("TITAS", False), ("TITAS", True), ("Target 20", False)])
async def test_others_see_the_same_whatever_the_secrets(table, monkeypatch, caplog, ruleset, in_auction, seed):
    campaigns.without_workers(monkeypatch)
    twins = [await walking.laid(table, ruleset) for _ in range(2)]
    for each in twins:
        await each.players[ADA]("campaign player", player=each.players[BEN], change="organiser")
    choosers, story, move = [Chooser(each, ruleset, Random(seed), seed) for each in twins], [], None
    await differ_in_a_blind_result(twins, ruleset)
    if in_auction:
        await differ_in_a_losing_bid(twins)

    def perform_on_the_same_dice(*arguments):  # for the deadlines of both tables, which fall in one move
        table.dice.random.seed(f"{seed} {len(story)}")
        return perform(*arguments)

    monkeypatch.setattr("bot.client.bot.perform", perform_on_the_same_dice)

    def alike(player, channel, index):
        shown = [(each, visible(each, player, channel)) for each in twins]
        if any(len(messages) < -index for _, messages in shown):
            return False
        first, second = (_described(each, messages[index]) for each, messages in shown)
        return first == second and "Erase it all" not in first

    for step in walking.steps(40):
        with walking.judged(table, caplog, story):
            if step % 40 == 5:  # by when a combat may have begun
                await keep_secrets(twins, ruleset, step)
            move = await choosers[0].move(move, step, alike)
            if not is_fair(move, twins[1]):
                continue
            story.append(repr(move))
            await make_at_both(twins, move, step, story)
            await require_alike(choosers, move)
    with walking.judged(table, caplog, story):
        for name, options in STIRRING:
            await make_at_both(twins, Command(ADA, 0, name, options), -1, story)
        for name, options in PRYING:
            await make_at_both(twins, move := Command(BEN, 0, name, options), -1, story)
        await require_alike(choosers, move)


async def make_at_both(twins, move, step, story):
    """Ada's move is not made at the plain table if, at the other, she is asked whether she means her unseen NPC."""
    answers = []
    for table in twins[:1] if isinstance(move, Wait) else reversed(twins):  # they share a clock
        table.dice.random.seed(step)
        answers.append(answer := await move.make(table))
        story[-1] += f"\n  → {answer}"[:400]
        if answer is None or (move.player == ADA and "Who do you mean?" in answer):
            return
    for table, answer in zip(reversed(twins), answers, strict=True):
        if all(each.form for each in answers):
            table.forms[step], answer.player = answer, move.player


async def require_alike(choosers, move):
    for player in OTHERS:
        for channel in (0, 1):
            first, second = (seen(each.table, player, channel) for each in choosers)
            difference = "\n".join(unified_diff(first, second, n=0, lineterm=""))
            assert not difference, f"player {player} can tell:\n{difference}"
    if isinstance(move, Command) and move.player != ADA:
        for option in (each["name"] for each in choosers[0].commands[move.name] if each.get("autocomplete")):
            first, second = [await each.suggestions(move.player, move.channel, move.name, option) for each in choosers]
            assert [each["name"] for each in first] == [each["name"] for each in second], option
