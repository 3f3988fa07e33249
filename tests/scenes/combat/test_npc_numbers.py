"""Against a named NPC, outcomes and the players' own rolls are public, and its numbers are not."""

import re

from tests.builds import FOCUSES

WARDEN = (
    f"Sinew 13, Legerity 11, Reason 12, Spirit 12, {FOCUSES}, Ranged Combat 7, Evasive 9, Xenobiology 2, Tough Hide 3, "
    "Laser Pistol, Duraleather Armour, Psychic Potential 9, Craft (Medicine) 6"
)


async def everything_about(name, player):
    """All that the player has seen since the combat began, and can find out."""
    await player("sheet", character=name)
    await player("character export", character=name)
    await player.press("Details")
    assert (await player.press("Working")).private
    assert await player.suggestions("attack", "weapon", character=name) == []
    await player("journal")
    journal = await (await player.press("Download")).file()
    return player.sees().partition("Combat begins")[2] + journal.decode().partition("Combat begins")[2]


async def test_in_titas(table):
    ada, ben, cleo, dev = await table.seat()
    await ada("character create", name="Warden", kind="NPC", build=WARDEN)
    await ada("combat start")
    await ada("combat add", character="Warden", secrecy="named")

    table.script(7, 13)
    shot = await cleo("attack", target="Warden")
    assert "Maud hits Warden with the Ballistic Handgun.\n🎲 7 in D38 against Threshold 9 · 24%" in shot
    assert "Legerity 4 + Ranged Combat 5\nChoose" in shot
    assert "[Cosmetic] [Minor] [Major] [Grievous] [Fatal] [Working]" in shot
    assert (await cleo.press("Working")).refuses("not open")
    assert "7 in D38 against Threshold 9" in await ada.press("Working")
    assert "Warden resists a Major Wound" in await cleo.press("Major")
    table.script(7, 29)
    assert "[Minor 65%]" in await ada("attack", target="Maud", character="Warden")
    await ada.press("Minor")
    await ada.press("Spirit")
    table.script(7, 7, 21, 7, 7, 15, 7, 30)
    await ben("psychic", action="Read Mind", target="Warden")
    await ben("psychic", action="Mind Blast", target="Warden")
    assert "Warden takes a Major Wound to Reason" in await ben.press("Reason")
    await ada("psychic", action="Mind Blast", target="Skrit", character="Warden")
    await ada.press("Sinew")
    await ada("wound treat", character="Warden", healer="Warden")
    await ada("resist", using="Grace", difficulty=30, character="Warden")
    await ada("wound give", character="Warden", level="Grievous", attribute="Sinew")

    for player in (ben, cleo, dev):
        seen = await everything_about("Warden", player)
        assert "Warden takes a Grievous Wound to Sinew" in seen
        assert set(re.findall(r"Threshold (\d+)", seen)) <= {"1", "2", "9", "11", "37"}, "the players' own"
        assert not re.findall(r"Evasive|Hide|Duraleather|(?:Sinew|Legerity|Reason|Spirit) 1\d|Potential 52", seen)
    assert "Sinew 13 → 7" in await ada("journal")


async def test_in_target_20(table):
    ada, ben = await table.gather(2, "Target 20")
    await ada("session start", world=ada)
    await ben("character create", name="Pell", kind="Companion", build="Hitpoints 30, Armour 1, Homing Laser")
    build = "Hitpoints 777, Vulnerability 27, Combat Bonus 23, Seeking -13, Shields 2, Item (Claw: Aimed 1d97)"
    await ada("character create", name="Warden", kind="NPC", build=f"{build}, Needs (methane)")
    await ada("combat start")
    await ada("combat add", character="Warden", secrecy="named")
    assert "Warden is exposed: no methane" in await ada("scene set", environment="Habitable")

    table.script(1, 5, 3, 1, 4, 2)
    assert "Warden takes 5 damage" in await ben("attack", target="Warden")
    await ben("attack", target="Warden", weapon="Unarmed")
    clawed = await ada("attack", target="Pell", character="Warden")
    assert "Pell takes 2 damage.\n1 stopped by Armour · 29 of 30 HP" in clawed
    await ada("damage", amount="3", character="Warden")
    await ben("heal", amount="1", character="Warden")
    assert (await ada("save", against="Seeking", character="Warden")).private
    for command in ("combat next", "combat next", "combat back"):
        await ada(command)
    await ada("rest", character="Pell")

    seen = await everything_about("Warden", ben)
    assert "damage from the environment" in seen
    assert not re.findall(r"\b7[67]\d\b|(?<![\d:-])(?:23|13)(?![\d:-])|d97|Shields|methane|Vulnerability 2", seen)
    assert "of 777 HP" in await ada.press("Details")


async def test_passing_time_does_not_show_the_world_a_players_unseen_npc(table):
    ada, ben = await table.gather(2, "Target 20")
    await ben("character create", name="Stowaway", kind="NPC", build="Level 1")
    assert (await ben("damage", amount="6", character="Stowaway")).private
    table.script(1)
    await ada("scene time", minutes=10)
    assert "Stowaway" not in ada.sees()
    assert "Aid" not in ada.sees()
    assert "-1 of 6 HP" in await ben("sheet", character="Stowaway")
