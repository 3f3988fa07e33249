"""Whatever /help offers works: each button and choice, and each line of each form. Nothing that was typed is lost."""

import sqlite3
from contextlib import closing
from itertools import combinations

import pytest

from bot.actions.help.forms import FormFor, OpenHelpForm
from bot.client import components
from bot.present import replies
from tests import builds
from tests.table import controls_of

TYPED = {  # by the name of the box; any other gets words
    "using": "Reason",
    "dice": "2d6+3",
    "topic": "first aid",
    "build": "Spirit 3",
    "stats": "Longsword",
    "aspects": "The Duke 5",
    "or item!": "Knife",
    "supplies": "oxygen",
    "threats": "cold",
    **dict.fromkeys(["amount", "bonus", "count", "year", "minutes", "hours", "days", "points", "penalty"], "2"),
}
IN_TARGET_20 = {"build": "Level 2", "stats": "Zone 2d6", "or item!": "Grenade"}
NOT_IN = {
    "TITAS": {FormFor.HEAL, FormFor.DAMAGE, FormFor.USE_ITEM},
    "Target 20": {FormFor.PSYCHIC, FormFor.TREAT, FormFor.WOUND, FormFor.AWARD, FormFor.UNFAMILIAR},
}
SHORT_MENU = 9  # choices, of which each is tried


class Crawler:
    """Tries things one at a time, each from the same state of the campaign."""

    def __init__(self, table, monkeypatch, typed, calls):
        self.table, self.typed, self.calls, self.forms = table, typed, calls, set()
        self.refusals, self.presses = [], []
        show, read = replies.refusal, components.pressed
        monkeypatch.setattr(replies, "refusal", lambda why: self.refusals.append(why) or show(why))
        monkeypatch.setattr(components, "pressed", lambda data: self.presses.append(read(data)) or self.presses[-1])
        monkeypatch.setattr(components, "is_on_a_help_panel", lambda _: False)  # so that a refusal shows as one
        monkeypatch.setattr(table.env.bot.rate_limit, "count", lambda *_: None)

    async def try_everything(self, player):
        with closing(sqlite3.connect(":memory:", check_same_thread=False)) as self.start:
            await self.table.database.maintain(lambda db: db.backup(self.start), give_way=False)
            for label in labels_on(await player("help")):
                for path in [[label]] if label != "Call" else [[label, each] for each in self.calls]:
                    answer = await self.follow(player, path)
                    if answer.form and (form := (self.presses[-1], str(lines_of(answer)))) not in self.forms:
                        self.forms.add(form)
                        await self.try_each_line(player, path, lines_of(answer))
            await self.rewind()

    async def rewind(self):
        await self.table.database.maintain(self.start.backup, give_way=False)
        self.refusals.clear()

    async def follow(self, player, path):
        await self.rewind()
        answer = await player("help")
        for label in path:
            is_button = any(getattr(each, "label", "") == label for each in controls_of(answer.message))
            answer = await (player.press if is_button else player.choose)(label, on=answer)
        assert not self.refusals, (player.name, path)
        return answer

    async def try_each_line(self, player, path, lines):
        """Each value must be accepted beside some of the other lines, and reach the action."""
        accepted = []
        for name, values in ((each["custom_id"], self.values_for(each)) for each in lines):
            for value in (each for each in values if not any(sent.get(name) == each for sent in accepted)):
                for fields in self.fillings(lines, name, value):
                    await player.submit(await self.follow(player, path), **fields)
                    if not self.refusals:
                        break
                assert not self.refusals, (player.name, path, name, value)
                accepted.append(fields)
                for box, sent in fields.items():
                    arrived = getattr(self.presses[-1], box.removeprefix("or ").rstrip("!"))
                    shadowed = f"or {box}!" in fields
                    assert shadowed or sent in str(int(arrived) if isinstance(arrived, bool) else arrived), (path, box)

    def values_for(self, line):
        values = [each["value"] for each in line.get("options", ())] or [self.typed.get(line["custom_id"], "Words")]
        return values if len(values) <= SHORT_MENU else [values[0], values[-1]]

    def fillings(self, lines, name, value):
        """Ways to fill a form in around one value, the fullest first. No two menus name the same character."""
        full = {name: value}
        for line in (each for each in lines if each["custom_id"] != name):
            values = self.values_for(line)
            full[line["custom_id"]] = next((each for each in values if each not in full.values()), values[0])
        optional = [each["custom_id"] for each in lines if not each["required"] and each["custom_id"] != name]
        optional.sort(key=lambda each: not each.startswith("or "))
        for count in range(len(optional) + 1):
            for left_out in combinations(optional, count):
                yield {box: text for box, text in full.items() if box not in left_out}


def labels_on(panel):
    return [each.label for item in controls_of(panel.message) for each in getattr(item, "options", [item])]


def lines_of(opened):
    return [line["component"] for line in opened.form["components"]]


@pytest.mark.parametrize("ruleset", NOT_IN)
async def test_everything_that_help_offers_works(table, monkeypatch, ruleset):
    titas = ruleset == "TITAS"
    typed, calls = (TYPED, ["Grace", "Bluff"]) if titas else (TYPED | IN_TARGET_20, ["Will"])
    crawler = Crawler(table, monkeypatch, typed, calls)
    ada, ben, cleo = await table.gather(3, ruleset)
    seer = builds.SEER if titas else "Slug Pistol, Item (Flare: Uses 2)"
    await ben("character create", name="Seer", kind="Traveller" if titas else "Companion", build=seer)
    await cleo("character create", name="Maud", build=builds.MAUD if titas else "Level 9")
    await ada("character create", name="Guard", kind="NPC", build=typed["build"])
    await ada("character reveal", character="Guard")
    await ada("item give", item=typed["or item!"], character="Seer")
    await ada("lore add", name="The Quay", text="Fog.")
    await crawler.try_everything(ada)
    await ada("session start", world=ada, **({"traveller": ben} if titas else {}))
    if titas:
        await ada("wound give", character="Maud", level="Minor", attribute="Sinew")
    else:
        await ada("damage", character="Maud", amount="1")
    await crawler.try_everything(ada)
    await crawler.try_everything(ben)

    tried = {press.purpose for press, _ in crawler.forms if isinstance(press, OpenHelpForm)}
    assert tried == set(FormFor) - NOT_IN[ruleset]


async def test_a_refused_form_comes_back_as_it_was_filled_in(table):
    _, ben, cleo, _ = await table.seat()
    refused = await ben.submit(await ben.press("Psychic", on=await ben("help")), action="Message", text="Run, now.")
    assert refused.refuses("Message needs a target")
    table.script(1)
    await ben.submit(await ben.press("Back to the form", on=refused), target="Maud")
    assert "Run, now." in await cleo.press("Read")
    await table.restart()
    assert (await ben.press("Back to the form", on=refused)).refuses("no longer have")


async def test_private_replies_and_suggestions_leave_out_what_would_be_refused(table):
    ada, ben, cleo, _ = await table.seat()
    await ada("item create", name="Locket", description="It ticks.")
    await ada("item give", item="Locket", character="Maud")
    assert await cleo.suggestions("item equip", "item") == ["Ballistic Handgun", "Bulletproof Vest"]
    assert await cleo.suggestions("item give", "character") == ["Guard", "Seer", "Skrit", "Time machine"]
    assert await cleo.suggestions("character edit", "character") == ["Maud"]
    assert await ada.suggestions("character edit", "character") == ["Guard"]
    assert "Maud" in await ada.suggestions("resist", "character")
    assert await cleo.suggestions("check", "skill", using="Insight") == []
    assert "[Turn" not in await cleo("campaign settings")
    await cleo("character pregen", name="Automaton")
    assert (await cleo("sheet", character="Automaton")).text.endswith("[Edit] [Explain] [Add a secret]")

    await ada("aspect advertise", aspects="The Duke 5")
    assert "The Duke" not in await ben("help")
    await ada("call", using="Grace", visibility="world")
    await cleo.press("Roll")
    assert "[Roll]" not in await cleo.press("Read")

    await ada("wound give", character="Maud", level="Fatal")
    for player, remedies in ((ada, "[Treat] [Intensive care]"), (ben, "[Treat]"), (cleo, "[Treat] [Die]")):
        assert f"{remedies} [Share]" in await player("sheet", character="Maud")


async def test_a_casualty_is_offered_nothing_that_takes_acting(table):
    ada, ben = await table.gather(2, "Target 20")
    await ada("session start", world=ada)
    await ben("character create", name="Moss", build="Slug Pistol")
    table.script(1)
    await ada("combat start")
    while "casualty" not in await ada("damage", character="Moss", amount="1"):
        pass
    offered = {label.partition(" · ")[0] for label in labels_on(await ben("help"))}
    assert {"Instadeath", "Say"} <= offered
    assert not offered & {"Attack", "Will", "Heal", "Aid: Moss", "Give an item", "Take a long rest"}
    assert "[Will]" not in await ben("sheet")
    assert (await ben.press("Attack")).refuses("no state to attack")


async def test_an_erasure_takes_a_refused_form_with_it(table):
    _, ben, *_ = await table.seat()
    refused = await ben.submit(await ben.press("Psychic", on=await ben("help")), action="Message", text="Run, now.")
    await ben.press("Erase it all", on=await ben("privacy erase"))
    assert (await ben.press("Back to the form", on=refused)).refuses("no longer have")
