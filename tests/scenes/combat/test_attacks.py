"""TITAS attacks and hazards at the table, with no tracker."""

import pytest

from bot.actions.combat import attacks
from rules.core import Refusal
from tests.builds import FOCUSES
from tests.scenes.directly import act, arguments_of

LINES = "Cosmetic (Grace, D9), Minor (Grace, D20), Major (Grace, D15), Grievous (Stamina, D10), Fatal (Stamina, D5)"


async def test_an_attack_takes_three_interactions_and_only_the_attacker_presses_once(table):
    ada, ben, cleo, dev = await table.seat()
    table.script(12, 9)
    attack = await dev("attack", target="maud")
    assert "Skrit hits Maud with Tooth and Claw.\n🎲 12 in D20 against Threshold 12 · 60%" in attack
    assert "[Major 64%]" in attack
    assert "Grievous: halves it. Fatal: dying. % is the chance that it lands." in attack
    assert (await cleo.press("Major", on=attack)).refuses("That choice is for Dev")
    major = arguments_of(attack.message, "Major")
    resisted = await dev.press("Major", on=attack)
    assert "Maud fails to resist a Major Wound.\n🎲 9 in D22 against Threshold 8" in resisted
    assert "Tenacious Normality 5" in resisted
    with pytest.raises(Refusal, match="answered already"):  # a second click that was already on its way
        await act(table, dev, attacks.answer, *major)
    wounded = await dev.press("Reason", on=resisted)
    assert "Maud takes a Major Wound to Reason.\nReason 3 → 2" in wounded
    assert "[" not in wounded
    assert "Major (Reason)" in await ben("sheet", character="Maud")

    table.script(1, 18)
    at_once = await ada("attack", target="Maud", wound="Grievous", attribute="Sinew", distance=60)
    assert "Maud takes a Grievous Wound to Sinew" in at_once
    assert "[" not in at_once


async def test_attacks_that_cannot_be_made_are_refused_privately(table):
    ada, ben, cleo, _ = await table.seat()
    assert (await cleo("attack", target="Maud")).refuses("cannot attack themselves")
    assert (await cleo("attack", target="Guard", distance=61)).refuses("reaches 60 feet")
    assert (await cleo("attack", target="Guard", weapon="Rapier")).refuses("no weapon to hand")
    assert (await cleo("attack", target="Guard", wound="Disarm")).refuses("not possible with the Ballistic Handgun")
    assert (await cleo("attack", target="Guard, Skrit")).refuses("one target")
    assert (await ben("attack", target="Guard", character="Maud")).refuses("You do not play Maud")
    for _ in range(2):
        await ada("wound give", character="Guard", level="Fatal")
    assert (await cleo("attack", target="Guard")).refuses("Guard is dead")
    assert (await ada("attack", target="Maud", character="Guard")).refuses("Guard is dead")


async def test_the_defender_is_asked_when_the_campaign_or_an_advantage_says_so(table):
    ada, ben, cleo, _ = await table.seat()
    await ben("character create", name="Cyrano", kind="Traveller", build=f"{FOCUSES}, Performance Combatant")
    table.script(1, 5)
    await cleo("attack", target="Cyrano", wound="Cosmetic")
    assert table.pinged == ["Ben"]
    assert (await cleo.press("Resist at −5")).refuses("That choice is for Ben")
    assert "5 in D5 against Threshold 0" in await ben.press("Resist at −5")

    await ada("campaign settings", defender_rolls=True)
    table.script(1, 18)
    await ada("attack", target="Maud")
    assert "Maud must resist a Grievous Wound" in await ada.press("Grievous")
    assert table.pinged == ["Cleo"]
    await cleo.press("Resist")
    assert table.pinged == ["Ada"]
    assert "Grievous Wound to Spirit" in await ada.press("Spirit")


async def test_disarming_and_sundering(table):
    ada, _, cleo, dev = await table.seat()
    await ada("item give", item="Rapier", character="Skrit")
    table.script(1, 13)
    assert "Maud drops the Ballistic Handgun" in await dev("attack", target="Maud", wound="Disarm")
    assert (await cleo("attack", target="Skrit", weapon="Ballistic")).refuses("/item equip")
    assert "picks up" in await cleo("item equip", item="Ballistic")
    await ada("item give", item="Chainblade", character="Skrit")
    table.script(1, 29)
    asked = await dev("attack", target="Maud", weapon="Chainblade", wound="Sunder")
    assert "Choose what to destroy.\n[Ballistic Handgun] [Bulletproof Vest]" in asked
    assert "Maud’s Bulletproof Vest is destroyed" in await dev.press("Bulletproof")
    table.script(1)
    assert "[Grievous 75%]" in await ada("attack", target="Maud")


async def test_the_world_sets_a_hazard(table):
    ada, ben, cleo, _ = await table.seat()
    assert (await ben("resist", using="Grace", difficulty=20, character="Maud")).refuses("Only the World")
    table.script(12, 7)
    fall = await ada("resist", using="Grace", difficulty=20, wound="Minor", character="Maud", alien=True)
    assert "Maud fails to resist a Minor Wound.\n🎲 12 in D20 against Threshold 11" in fall
    assert (await cleo.press("Sinew")).refuses("That choice is for Ada")
    assert "Sinew 2 → 1 when resisting" in await ada.press("Sinew")
    assert "Maud fails to resist the hazard.\n🎲 7 in D10 against Threshold 2" in await cleo(
        "resist", using="Stamina", difficulty=10
    )


async def test_a_disarm_drops_one_weapon_and_fists_do_not_reach(table):
    ada, ben, *_ = await table.seat()
    for item, character in (("Knife", "Seer"), ("Knife", "Seer"), ("Rapier", "Guard")):
        await ada("item give", item=item, character=character)
    for left in (1, 0):
        table.script(1, 10)
        assert "drops the Knife" in await ada("attack", target="Seer", weapon="Rapier", wound="Disarm", bonus=20)
        assert (await ben("attack", target="Guard", weapon="Knife")).private == (not left)
    assert (await ben("attack", target="Guard", distance=50)).refuses("unarmed reaches 10 feet")


async def test_an_invented_weapon_needs_no_group_and_can_be_acid(table):
    ada, _, _, dev = await table.seat()
    assert (await ada("item create", name="Spitter", stats=f"Acid, Group (Bows), {LINES}")).refuses("With no Group")
    await ada("item create", name="Spitter", stats=f"Acid, Range 30, {LINES}")
    await ada("item give", item="Spitter", character="Skrit")
    table.script(1, 15)
    attack = await dev("attack", target="Maud", weapon="Spitter", wound="Major", bonus=20)
    assert "in D40" in attack
    assert "in D15" in attack, "her vest does nothing against acid"
