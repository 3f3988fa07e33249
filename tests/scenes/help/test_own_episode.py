"""What a group that knows only /help needs for characters and an episode of its own."""

from tests.scenes.help.test_overview import menus_of


async def job(player, label, **fields):
    return await player.submit(await player.choose(label, on=await player("help")), **fields)


async def test_the_world_awards_points_and_an_unfamiliarity_follows_a_rolls_reason(table):
    ada, ben, cleo, _ = await table.seat()
    assert "Maud is unfamiliar with radio: −2" in await job(ada, "Something is unfamiliar", who="Maud", topic="radio")
    table.script(20, 20, 20)
    assert "unfamiliar" not in await cleo("check", using="Medicine", reason="radiology")
    assert "− unfamiliar radio 2" in await cleo("check", using="Medicine", reason="advice over the Radio!")
    await ada("call", using="Medicine", who="Maud", reason="radio burns")
    await cleo.press("Roll")
    assert "− unfamiliar radio 1" in table.public[-1]
    await ada("character unfamiliar", character="Guard", topic="radio", penalty=2)
    assert "familiar" not in await cleo("check", using="Medicine", against="Guard", reason="radio")

    psychic = await ben.press("Psychic", on=await ben("help"))
    assert psychic.form["components"][0]["component"]["options"][0]["description"].startswith("Speak into a mind")
    await ada("session end")
    assert "awards Maud 3 Character Points" in await job(ada, "Award", who="Maud", points="3")


async def test_a_page_leads_to_writing_what_it_names_and_a_scene_can_be_dated_later(table):
    ada, ben, *_ = await table.seat()
    page = await ada(
        "lore add", name="The Lamp", text="Brass.", secret="[[Guard]] hides in [[The Cistern]], from [[Old Yann]]."
    )
    assert "Old Yann is saved" in await ada.submit(await ada.choose("Old Yann, as an NPC", on=page), build="Spirit 5")
    page = await ada("lore show", name="The Lamp")
    assert "The Cistern" in await ada.submit(await ada.choose("The Cistern", on=page), text="Black water.")
    assert "Black water." in await ada.choose("The Cistern", on=await ada("lore show", name="The Lamp"))
    assert "nothing prepared" not in await ada("lore list")

    async def date():
        return await ada.submit(await ada.press("Scene", on=await ada("help")), year="1843")

    assert (await date()).refuses("There is no scene yet")
    await ada.press("Set the scene", on=await ada("lore show", name="The Cistern"))
    assert "The scene: The Cistern, 1843" in await date()
    assert "Black water." in await ada.press("This scene's page", on=await ada("help"))
    assert "It took place in The Cistern, 1843." in await ada("session end")
    assert "• Who dug The Well?" in await ada.submit(await ada.press("Title"), ends="Who dug [[The Well]]?")

    await ada("campaign settings", rotation=False)
    await ada("character create", name="Lurker", kind="NPC", build="Sinew 1")
    await ada("session start", world=ben, traveller=ada)
    assert menus_of(await ben.press("Narrate", on=await ben("help")))["here"] == ["Guard"]
    assert menus_of(await ada.press("Build my own", on=await ada("help")))["kind"] == ["A persona of The Traveller"]


async def test_the_builder_offers_proficiency_beside_a_weapon_that_lacks_it(table):
    (ada,) = await table.gather(1)
    await ada("character create", name="Mags", kind="Companion", build="Legerity 4, Souvenir, Rapier")
    for page in ("Skills", "Advantages", "Equipment"):
        shown = await ada.press(page)
    assert "Without Weapon Proficiency, the Rapier is hard to hit with: D40, not D20." in shown
    learnt = await ada.choose("Rapier · 1", on=shown)
    assert "Weapon Proficiency (Rapier)" in learnt
    assert "D40" not in learnt
    form = await ada.press("NPC", on=await ada("help"))
    example = form.form["components"][-1]["component"]["placeholder"]
    assert "Knife (wielded): Threshold 7, D20" in await ada.submit(form, name="Porter", build=example)
    assert "[Battle Axe] [Greataxe]" in await ada("character create", name="Yann", kind="NPC", build="Sinew 5, axe")


async def test_a_zone_weapon_catches_several_targets_from_the_tracker(table):
    ada, ben = await table.gather(2, "Target 20")
    await ben("character create", name="Hild", build="Grenade")
    await ada("session start")
    await ada.submit(await ada.press("Fight", on=await ada("help")), foes="Guard (template)", count="2")
    prompt = await ben.press("Attack")
    table.script(20, 1, 2, 20)
    blast = await ben.choose("Guard 1", "Guard 2", on=prompt)
    assert "Guard 1 takes 3 damage" in blast
    assert "Guard 2 takes 3 damage" in blast
