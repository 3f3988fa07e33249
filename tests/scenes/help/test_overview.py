"""What /help shows each player."""

from tests.table import controls_of


def more(answer):
    return [each.label for each in controls_of(answer.message)[-1].options]


def menus_of(opened):
    boxes = (line["component"] for line in opened.form["components"])
    return {box["custom_id"]: [each["label"] for each in box.get("options", ())] for box in boxes}


async def test_help_leads_from_nothing_to_the_next_game_session(table):
    ada, ben = table.players[:2]

    async def step(player, label):
        return await player.press(label, on=await player("help"))

    await ada.submit(await step(ada, "Create a campaign"), name="Voyage")
    await step(ben, "Join")
    await ben.choose("Wade Calloway", on=await ben("help"))
    await step(ada, "Start, with me as The World")
    sheet = await ben("sheet")
    assert "Your role needs a persona of The Traveller" in sheet
    await ben.choose("The Listener", on=await ben.press("Take a persona", on=sheet))
    assert "The Listener" in await step(ben, "My sheet")
    assert "needs" not in await ben("sheet")
    await step(ada, "End the game session")
    await step(ben, "Open the auction")
    await ada.submit(await step(ada, "Bid"), amount="1")
    await step(ada, "Pass")
    assert "Game session 2" in await step(ben, "Start the game session")


async def test_it_lists_what_is_owed_in_every_channel_and_the_world_sees_who_is_waited_for(table):
    ada, ben, cleo, _ = await table.seat()
    thread = table.new_thread(table.channel)
    await ada("call", thread, using="Grace", who="Maud")
    await ada("call", using="Insight", who="Seer", visibility="world")
    await ben("whisper", player=cleo, text="psst")

    seat = await cleo("help")
    card = thread.history()[-1]
    assert f"A roll of Grace for Maud, in <#{thread.id}> · [go]({card.jump_url})" in seat
    assert "[Roll]" not in seat
    assert "Seer" not in seat
    assert "psst" in await cleo.press("Read", on=seat)
    assert "Maud" in await cleo.press("Roll", on=await cleo("help", thread))
    assert "Waiting for you" not in await cleo("help")

    world = await ada("help")
    assert "Ben: A roll in secret for Seer" in world
    assert "whisper" not in world


async def test_public_cards_open_it_and_someone_away_is_offered_the_way_back(table):
    ada, _, cleo, _ = await table.seat()
    for command, options in (
        ("combat start", {}),
        ("call", {"using": "Grace"}),
        ("scene set", {"environment": "Rome"}),
    ):
        seat = await cleo.press("Help", on=await ada(command, **options))
        assert seat.private
        assert "You play Maud" in seat
    await cleo.choose("Mark me away", on=seat)
    assert "Cleo is back" in await cleo.press("I am back", on=await cleo("help"))


async def test_a_menu_reveals_an_unseen_npc_only_under_a_label_that_says_so(table):
    ada, *_ = await table.seat()
    await ada("character create", name="Villain", kind="NPC", build="Sinew 3")
    form = (await ada.choose("Attack with an NPC", on=await ada("help"))).form
    menus = {line["component"]["custom_id"]: line["component"]["options"] for line in form["components"]}
    assert "Villain" not in [each["value"] for each in menus["target"]]
    assert [(it["label"], it["default"]) for it in menus["character"] if it["value"] == "Villain"] == [
        ("Villain · unseen until now", False)
    ]


async def test_the_rest_is_one_menu_away_in_this_ruleset_only(table):
    ada, ben = await table.gather(2, "Target 20")
    await ada("session start", world=ada)
    seat = await ada("help")
    assert "Deal damage" in more(seat)
    assert not {"Give a wound", "The time machine", "Spotlight Points", "Advertise Aspects"} & set(more(seat))
    listed = await ben.choose("All commands", on=await ben("help"))
    assert "/damage" in listed
    assert "/psychic" not in listed
    assert "/bid" not in listed


async def test_each_seat_has_the_scene_and_only_the_buttons_meant_for_it(table):
    ada, ben, cleo, _ = await table.seat()
    await ada("lore add", name="The Quay", text="Fog.", secret="A thief waits.")
    await ada("scene set", environment="The Quay", year=1881)
    await ada("aspect advertise", aspects="The Duke 5")
    world, player = await ada("help"), await cleo("help")
    assert "The scene: The Quay, 1881" in player
    assert "[The Duke (wage 5)]" in player
    assert "Brief" not in player
    assert "page]" not in player
    assert "The Duke" not in world
    assert "A thief waits." in await ada.press("This scene's page", on=world)

    await ada("item create", name="Zinc Key", description="It ticks.")
    await ada.submit(await ada.choose("Hand out an item", on=await ada("help")), item="Zinc Key", character="Maud")
    assert "It ticks." in cleo.sees()

    await ben("character pregen", name="Wade Calloway")
    await ada("session end")
    between = await ben("help")
    assert "Your persona: Seer" in between
    assert "Your Companion: Wade Calloway" in between


async def test_a_form_fills_a_field_that_a_menu_also_can(table):
    _, ben, cleo, _ = await table.seat()
    seat = await cleo("help")
    await cleo.submit(await cleo.choose("Whisper", on=seat), player=str(ben.id), text="psst")
    assert "psst" in await ben.press("Read")
    assert "Threshold 12 " in await cleo.submit(await cleo.choose("Another check", on=seat), using="Medicine")
    assert "Fatal Wound" in await cleo.submit(await cleo.choose("Look up a rule", on=seat), topic="Fatal Wound")


async def test_forms_list_a_former_worlds_npcs_and_the_other_side_first(table):
    ada, ben, cleo, _ = await table.seat()
    await ada("character create", name="Villain", kind="NPC", build="Sinew 3")
    await ada("session end")
    await ada("session start", world=ben, traveller=ada)
    assert menus_of(await cleo.press("Attack", on=await cleo("help")))["target"] == ["Guard", "Skrit", "Seer"]
    fight = await ben.press("Fight", on=await ben("help"))
    assert menus_of(fight)["foes"][:2] == ["Guard", "Guard (template)"], "and not Ada's unseen Villain"
    await ben.submit(fight, foes="Guard")
    assert "Guard" not in menus_of(await ben.press("Add foes", on=await ben("help")))["foes"]
    attack = await ben.choose("Attack with an NPC", on=await ben("help"))
    assert menus_of(attack)["target"][2] == "Guard"
    table.script(20)
    await ben.submit(attack, target="Maud", character="Guard")
    assert "Guard misses Maud" in cleo.sees()


async def test_what_a_menu_cannot_hold_is_typed_under_it(table):
    ada, _, cleo, _ = await table.seat()
    seat = await ada("help")
    invent = await ada.choose("Invent an item", on=seat)
    await ada.submit(invent, name="Zinc Key", description="It ticks.", character="Maud")
    assert "It ticks." in cleo.sees()
    hand_out = await ada.choose("Hand out", on=seat)
    items = menus_of(hand_out)["item"]
    assert (len(items), items[0], "Crowbar" in items) == (25, "Zinc Key", False)
    assert (await ada.submit(hand_out, character="Maud")).refuses("Choose from the menu, or type")
    typed = {"character": "Maud", "or item!": "crow"}
    assert "Maud gains the Crowbar" in await ada.submit(await ada.choose("Hand out", on=seat), **typed)

    await ada("combat start")
    await ada("combat add", character="Cutthroat", count=20)
    await ada("character create", name="Zorro", kind="NPC", build="Sinew 3")
    await ada("character reveal", character="Zorro", level="named")
    await ada("character create", name="Zeno", kind="NPC", build="Sinew 3")
    await ada("character reveal", character="Zeno", level="named")
    assert "Zorro" not in menus_of(wound := await ada.choose("Give a wound", on=seat))["character"]
    assert "Zorro takes a Minor" in await ada.submit(wound, **{"or character!": "Zor"})
    assert len(menus_of(await ada.choose("Roll for an NPC", on=seat))) == 5


async def test_a_call_lists_skills_alphabetically_and_offers_a_hazard_only_without_one(table):
    ada, *_ = await table.seat()
    which = await ada.press("Call", on=await ada("help"))
    skills = [option.label for menu in controls_of(which.message)[:2] for option in menu.options]
    assert skills == sorted(skills)
    assert "A hazard: Major Wound" in menus_of(await ada.choose("Grace", on=which))["how"]
    assert "A hazard: Major Wound" not in menus_of(await ada.choose("Bluff", on=which))["how"]


async def test_jobs_that_more_has_no_room_for_are_one_tap_on(table):
    ada, *others = await table.gather(5, "Target 20")
    await ada("campaign settings", rotation=True)
    await ada("session start", world=ada)
    await ada("session end")
    await ada("session start", world=ada)
    await ada("combat start")
    for player in others:  # with a request to accept or decline and a whisper from each, the buttons run out too
        await player("aspect ask", name=f"Clan {player.name}", wage=4)
        await player("whisper", player=ada, text="psst")
    seat = await ada("help")
    assert (len(more(seat)), more(seat)[-1]) == (25, "And the rest…")
    rest = await ada.choose("And the rest", on=seat)
    assert more(seat)[-2] == "Players and roles"
    assert rest.text.endswith("\n[Mark me away] [All commands] [Back]")
    assert more(await ada.press("Back", on=rest)) == more(seat)


async def test_a_stale_press_brings_its_panel_up_to_date(table):
    ada, ben, cleo, _ = await table.seat()
    await ada("combat start")
    players, worlds = await cleo("help"), await ada("help")
    await ada("combat end")
    fresh = await cleo.press("Attack", on=players)
    assert fresh.message.id == players.message.id
    assert fresh.refuses("That combat is over")
    assert (await cleo.press("Attack", on=fresh)).form
    await ada("session end")
    await ada("session start", world=ben, traveller=ada)
    fresh = await ada.press("Scene", on=worlds)
    assert fresh.refuses("Only the World (Ben)")
    assert "You are The Traveller" in fresh


async def test_a_panel_offers_only_what_can_be_used_and_nothing_for_the_dead_to_do(table):
    ada, ben = await table.gather(2, "Target 20")
    await ada("session start", world=ada)
    await ben("character create", name="Moss", build="Flak Jacket, Item (Flare: Uses 2)")
    assert menus_of(await ben.choose("Use an item", on=await ben("help")))["item"] == ["Flare"]
    await ada("damage", character="Moss", amount="99")
    assert "dead" in await ben("sheet")
    seat = await ben("help")
    assert "You have no player character" in seat
    assert "You play" not in seat
    assert "[Attack]" not in seat


async def test_target_20_is_called_for_with_a_bonus(table):
    ada, ben = await table.gather(2, "Target 20")
    await ada("session start", world=ada)
    await ben("character create", name="Moss")
    which = await ada.press("Call", on=await ada("help"))
    assert (await ada.submit(await ada.choose("Reason", on=which), bonus="six")).refuses("whole number")
    await ada.submit(await ada.choose("Reason", on=which), bonus="+6")
    table.script(13)  # with level 1 and the bonus, just enough
    assert "13 on d20, total 20" in await ben.press("Roll")


async def test_a_fights_count_copies_an_npc_when_no_template_is_chosen(table):
    ada, *_ = await table.seat()
    await ada("character create", name="Hound", kind="NPC", build="Sinew 3")
    await ada.submit(await ada.press("Fight", on=await ada("help")), foes="Hound", count="2")
    assert "Hound 1" in table.card
    assert "Hound 2" in table.card
    assert "unseen" in await ada("sheet", character="Hound")


async def test_the_next_world_reaches_their_briefs_while_roles_are_picked(table):
    ada, ben, cleo, dev = await table.seat()
    await ada("session end")
    await ada("rotation start")
    for player, amount in ((ada, 9), (cleo, 2), (dev, 1), (ben, 0)):
        await player("bid", amount=amount, standing=True)
    await ada("role", role="World")
    await ada("aspect advertise", aspects="The Duke 5")
    assert "Brief" not in await ben("help")
    assert "Write its pitch" in await ada.press("Brief", on=await ada("help"))


async def test_a_search_that_no_page_answers_goes_on_to_the_story(table):
    ada, ben, *_ = await table.seat()
    await ben("journal", note="The lantern is cursed.")
    assert "is cursed" in await ada.submit(await ada.choose("Search", on=await ada("help")), words="lantern")
