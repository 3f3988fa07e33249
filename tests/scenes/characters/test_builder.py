"""The guided builder, by its menus and buttons."""

from string import ascii_uppercase

from tests.builds import FOCUSES, MAUD
from tests.table import controls_of


def notes(answer):
    return {
        each.label: each.description for menu in controls_of(answer.message) for each in getattr(menu, "options", [])
    }


async def test_a_companion_from_nothing_in_twelve_interactions_with_a_restart(table):
    _, ben = await table.gather(2)
    before, public = table.interactions, table.public
    opened = await ben("character create", name="Pip", kind="Companion")
    assert "0 of 40 Character Points (40 left)" in opened
    assert "6 of 40 Character Points (34 left)" in await ben.choose("Sinew 3 · 6 points")
    await ben.choose("Legerity 4 · 10 points")
    await table.restart()
    await ben.choose("Reason 3")
    await ben.choose("Spirit 4")
    await ben.press("Skills")
    assert "Ready to save." in await ben.choose("Stamina", "Grace", "Smarts", "Charisma")
    await ben.choose("Insight")
    page = await ben.choose("Insight 7")
    assert (page.message.id, page.private, table.public) == (opened.message.id, True, public)
    saved = await ben.press("Save")
    assert "Pip is saved" in saved
    assert "39 of 40 Character Points" in saved
    assert table.interactions - before <= 12


async def test_what_cannot_be_taken_says_why_before_and_after(table):
    (ada,) = await table.gather(1)
    opened = await ada("character create", name="Zix", kind="Traveller", build="Sinew 11, Xenobiology")
    assert notes(opened)["Legerity 2 · 3 points"] == "✗ Needs 1 more Character Point."
    assert (await ada.choose("Legerity 2", on=opened)).refuses("71 of 70 Character Points")
    await ada.press("Skills")
    assert "for Human Companions" in notes(await ada.press("Advantages"))["Tenacious Normality · 3"]
    aspects = notes(await ada.press("Aspects"))
    assert "needs Gills" in aspects["Combination Respiration · 2"]
    assert "would take Reason below 0" in aspects["Devoted Lobe · 3"]
    assert aspects["Wings · 6"] == "✗ Needs 2 more Xeno Points."
    assert "Gills · 1 ✓" in notes(await ada.choose("Gills"))
    assert (await ada.press("Save")).refuses("Choose a Focus for each Attribute, on the Skills page.")


async def test_subsets_augments_and_equipment(table):
    (ada,) = await table.gather(1)
    await ada("character create", name="Pip", kind="Companion", build="Souvenir")
    await ada.press("Skills")
    await ada.choose("Knowledge")
    assert "Knowledge (Bees) 4" in await ada.submit(await ada.choose("Something else"), choice="Bees", ranks="4")
    await ada.press("Advantages")
    await ada.choose("Cybernetic Augments")
    assert "17 of 40 Character Points" in await ada.choose("Laser Pistol · 12")
    await ada.press("Equipment")
    assert "3 of 5 Equipment Points" in await ada.choose("Rapier · 3")
    await ada.choose("Cybernetic Augments (Laser Pistol)", on=await ada.press("◀ Advantages"))
    assert "5 of 40 Character Points" in await ada.choose("Laser Pistol 0")


async def test_pasted_mistakes_are_all_listed_and_can_be_mended(table):
    (ada,) = await table.gather(1)
    pasted = f"Sinew 2, {FOCUSES}, Persuation 3, Craft 3, Insight 8, Portrait: me.png"
    opened = await ada("character create", name="Pip", kind="Companion", build=pasted)
    for words in ("Did you mean Persuasion?", "as in Craft (Medicine)", "at most 7. Lower it", "the https address"):
        assert words in opened
    assert "Attributes Sinew 2, Stamina" in opened
    assert pasted in str((form := await ada.press("Type")).form)
    assert "⚠" not in await ada.submit(form, text=f"Sinew 2, {FOCUSES}, Persuasion 3")
    assert "Persuasion 3" in await ada.press("Save")


async def test_a_draft_is_found_again_renamed_and_discarded(table):
    ada, ben = await table.gather(2)
    await ada("character create", name="Maud", kind="Companion", build="Sinew 3, " + FOCUSES + ", Wingz")
    await ben("character create", name="Maud", kind="Companion", build=MAUD)
    assert "Sinew 3" in await ada.choose("Draft of Maud", on=await ada("character list"))
    assert (await ada.press("Save")).refuses("Press Type in the builder to choose another name")
    assert "Maudie: not saved yet" in await ada.submit(await ada.press("Type"), name="Maudie")
    await ada.press("Discard")
    await ada.press("Discard it")
    assert (await ada.press("Save")).refuses("saved or discarded")


async def test_an_open_draft_keeps_what_happened_meanwhile(table):
    ada, ben, cleo = await table.gather(3)
    await ben("character create", name="Pip", kind="Companion", build=f"Sinew 2, Reason 2, {FOCUSES}")
    await ben("character give", character="Pip", player=cleo)
    await ben("character edit")
    await ben.choose("Sinew 3")
    draft = await ben.choose("Reason 3")
    await cleo("character edit", build=f"Sinew 3, Reason 4, {FOCUSES}")
    await cleo("character edit", name="Pippa")
    await ada("item give", item="Rapier", character="Pippa")
    saved = await ben.press("Save", on=draft)
    for words in ("Pippa is saved", "Sinew 3 ·", "Reason 4 ·", "Rapier", "16 of 40"):
        assert words in saved


async def test_the_draft_of_a_character_who_was_taken_back_can_be_discarded(table):
    ada, ben = await table.gather(2)
    await ada("character create", name="Maud", kind="Companion", build=MAUD)
    await ada("character give", character="Maud", player=ben)
    await ben("character edit")
    await ada("character give", character="Maud", player=ben, how="take back")
    assert (await ben.press("Save")).refuses("You do not play Maud")
    assert "You no longer play Maud" in await ben.press("Skills")
    assert "is discarded" in await ben.press("Discard it")


async def test_one_press_takes_a_ready_made_character(table):
    ada, ben, cleo = table.players[:3]
    await ada("campaign create", name="Voyage")
    assert "Dot Fenwick is saved" in await ben.choose("Dot Fenwick")
    assert "Dot Fenwick 2 is saved" in await cleo.choose("Dot Fenwick")
    assert "The Duellist is saved" in await ben.choose("The Duellist", on=await ben("character pregen"))
    assert "unseen NPC" in await ada("character pregen", name="knight")
    assert "Knight" not in ben.sees()


async def test_a_refusal_leaves_the_builder_in_place_though_it_has_a_menu_called_more(table):
    (ada,) = await table.gather(1)
    skills = ", ".join(f"Knowledge (Volume {letter * 4}) 1" for letter in ascii_uppercase)
    await ada("character create", name="Pip", kind="Companion", build=skills)
    page = await ada.press("Skills")
    assert "More…" in [getattr(each, "placeholder", "") for each in controls_of(page.message)]
    refused = await ada.press("Save", on=page)
    assert refused.refuses("Pip is not ready")
    assert refused.message.id != page.message.id
