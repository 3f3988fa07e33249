"""/sheet: short for a typical character, and inside Discord's limits for the largest."""

from rules.titas.catalogue import EQUIPMENT
from tests.builds import FOCUSES
from tests.table import controls_of

MAUDS_SHEET = """\
Maud
Companion · Cleo
Attributes
Sinew 2 · Stamina 3
Legerity 4 · Grace 6
Reason 3 · Smarts 5
Spirit 2 · Charisma 3
Skills
Craft (Medicine) 7 · 12 with Smarts
Ranged Combat 5
Attacks and gear
Ballistic Handgun (wielded): Threshold 9, D20, 60 feet
Unarmed: Threshold 4, D20
Bulletproof Vest (worn): piercing −6, ballistic −6, other physical −2
Advantages and equipment: Tenacious Normality, Souvenir 2, Ballistic Handgun, Bulletproof Vest, \
Weapon Proficiency (Ballistic Handgun).
Points: 40 of 40 Character Points · 10 of 10 Equipment Points
[Craft (Medicine)] [Grace] [Stamina] [Share] [Edit] [Explain]"""


async def test_a_typical_sheet_and_its_buttons(table):
    ada, _, cleo, dev = await table.seat()
    sheet = await cleo("sheet")
    assert (sheet.private, sheet.text) == (True, MAUDS_SHEET)
    assert "Threshold 12 " in await cleo.press("Craft", on=sheet)
    assert "Threshold 6 " in await cleo.press("Grace", on=sheet)
    assert "Tenacious Normality: +5 to resist" in await cleo.press("Explain", on=sheet)
    await cleo.press("Share", on=sheet)
    assert "Craft (Medicine) 7" in table.public[-1]
    assert "Maud: Attributes" in await cleo.press("Edit", on=sheet)
    assert (await dev("sheet", player=cleo)).text.endswith("\n[Share] [Explain]")
    await ada("wound give", character="Maud", level="Minor", attribute="Legerity")
    await ada("wound give", character="Maud", level="Major", attribute="Legerity")
    await ada("wound give", character="Maud", level="Grievous", attribute="Sinew")
    wounded = await cleo("sheet")
    assert "Legerity 3 (of 4) · Grace 5 · resists at 2 and 3" in wounded
    assert (
        "Cleo\nWounds\nGrievous (Sinew): Sinew halved\nMajor (Legerity): Legerity −1\n"
        "Minor (Legerity): −1 when resisting\nAttributes\nSinew 1 (of 2)"
    ) in wounded
    assert "7 · **12** with Smarts" in wounded.markdown


async def test_a_trait_with_no_arithmetic_is_explained_on_the_sheet(table):
    (ada,) = await table.gather(1)
    saved = await ada("character create", name="Zix", kind="Companion", build=f"{FOCUSES}, Xenobiology 2, Wings")
    assert "Abilities\nWings: You fly." in saved


async def test_the_largest_sheet(table):
    """An NPC has no budget, so it can fill all 120 items. Every mark in its words doubles when it is escaped."""
    (ada,) = await table.gather(1)
    marks = "*" * 36
    build = [FOCUSES, "Spirit 13", "Xenobiology 99", "Psychic Potential 99", "Hive Mind Access"]
    build += [f"Knowledge (a{marks}{n}) 7" for n in range(30)] + [f"Enhanced Sense (a{marks}{n})" for n in range(26)]
    build += [f"{name} (a{marks}{n}) 10" for n, name in enumerate(EQUIPMENT)]
    build += [f"Item (b{marks}{n}: Plate Armour, Energy 9, Insight 2, Bluff 3, Art (a{marks}) 1)" for n in range(30)]
    text = f"{', '.join(build)}\nDescription: {'_' * 299}a"
    saved = await ada("character create", name=f"a{marks}abc", kind="NPC", file=("a.txt", text.encode()))
    assert "is saved" in saved
    assert len(saved.message.embeds[0]) <= 6000
    assert len(controls_of(saved.message)) == 8
    assert "Threshold 7 " in await ada.press("Knowledge")
    assert "more" in await ada.press("Explain")
    exported = await (await ada("character export")).file()
    assert "is saved" in await ada("character create", name="Twin", kind="NPC", file=("a.txt", exported))
    await ada.press("Edit")
    for page in ("Skills", "Advantages", "Aspects", "Equipment"):
        assert f"Twin: {page}" in await ada.press(page)
    assert (await ada.press("Type")).refuses("Send it as a file")


async def test_the_world_speaks_as_an_npc_from_its_sheet(table):
    ada, ben, *_ = await table.seat()
    said = await ada.submit(await ada.press("Speak", on=await ada("sheet", character="Guard")), text="Halt!")
    assert (said.private, said.text) == (False, "Guard\nHalt!\n[Edit]")
    assert "Speak" not in await ben("sheet", character="Guard")


async def test_a_sheet_lists_as_much_of_a_hoard_as_fits(table):
    (ada,) = await table.gather(1)
    hoard = ", ".join(f"Item (A curious little trinket, no {number})" for number in range(40))
    assert "\nA curious little trinket" in await ada("character create", name="Magpie", kind="NPC", build=hoard)
