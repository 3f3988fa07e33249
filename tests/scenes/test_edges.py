"""Where two features meet."""

from tests.campaigns import without_workers

SCHOLAR = "Stamina, Grace, Smarts, Charisma, Reason 4, Knowledge (Geology) 5, Drive (Carriage) 7"
LINES = "Cosmetic (Grace, D9), Minor (Grace, D20), Major (Grace, D15), Grievous (Stamina, D10), Fatal (Stamina, D5)"


async def target_20(table):
    ada, ben, cleo = await table.gather(3, "Target 20")
    await ada("session start")
    await ben("character pregen", name="Marshal Iyer")
    await cleo("character create", name="Ash", kind="Companion")
    return ada, ben, cleo


async def test_an_unbought_subset_is_0_however_like_a_bought_one(table):
    ada, _, cleo, _ = await table.seat()
    await cleo("character create", name="Scholar", kind="Companion", build=SCHOLAR)
    for skill in ("Knowledge (Theology)", "Knowledge (Ecology)", "Drive (Car)"):
        assert "Threshold 6 " in await cleo("check", using="Smarts", skill=skill)
    assert "Threshold 13 " in await cleo("check", using="Smarts", skill="drive carr")
    assert (await cleo("check", using="Smarts", skill="Knowledge (Gelogy)")).refuses("mean Knowledge (Geology)")
    for skill, threshold in (("drive (car)", 6), ("drive carr", 13)):
        await ada("call", using="Smarts", skill=skill)
        assert f"Threshold {threshold} " in await cleo.press("Roll")


async def test_the_hive_mind_can_answer_a_call(table):
    ada, ben, cleo, _ = await table.seat()
    await cleo("character create", name="Drone", kind="Companion", build=f"{SCHOLAR}, Xenobiology, Hive Mind Access")
    await ada("call", using="Smarts", skill="Knowledge (Geology)", difficulty=40)
    assert (await ben.press("With the hive mind")).refuses("Press Roll")
    assert "in D20 against Threshold 11" in await cleo.press("With the hive mind")
    assert "hive" not in await ada("call", using="Smarts", skill="Knowledge (Geology)")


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


async def test_the_dying_stay_dying_and_hold_up_the_rotation(table):
    ada, ben, *_ = await table.seat()
    await ada("campaign settings", wounds_clear=True)
    await ada("wound give", character="Guard", level="Fatal")
    await ada("session end")
    assert "dying" in await ada("sheet", character="Guard")
    await ada("wound give", character="Skrit", level="Fatal")
    refused = await ben("rotation start")
    assert refused.refuses("Skrit is dying")
    await ada.press("Intensive care", on=await ada.press("Open the sheet", on=await ada("rotation start")))
    assert "opens the auction" in await ben("rotation start")


async def test_a_ward_cannot_be_put_on_another(table):
    _, ben, *_ = await table.seat()
    assert (await ben("psychic", action="Occlument", target="Maud")).refuses("not aimed at anyone else")


async def test_a_casualtys_own_save_counts(table):
    ada, _, cleo = await target_20(table)
    await ada("damage", amount="7", character="Ash")
    table.script(14, 15)  # level 1 and +4
    assert "-2 of 6 HP" in await cleo("save", against="Instadeath")
    assert "Ash is stabilised" in await cleo("save", against="Instadeath")


async def test_armour_keeps_its_own_damage(table):
    ada, ben, cleo = await target_20(table)
    await ada("damage", amount="2", character="Marshal")
    await ben("item give", item="Flak", character="Ash")
    assert "Armour 1 of 3" in await cleo("sheet")
    await cleo("item equip", item="Flak")
    await ada("item give", item="Combat Plating", character="Ash")
    assert "Armour 6 of 6" in await cleo("sheet")
    await ada("damage", amount="3", character="Ash")  # 1 of it is reduced
    await cleo("item equip", item="Flak")
    assert "Armour 5 of 9" in await cleo("sheet")
    await ada("rest")
    assert "Armour 9 of 9" in await cleo("sheet")


async def test_a_place_that_is_only_a_name_says_so(table):
    ada, *_ = await target_20(table)
    assert "It harms nobody" in await ada("scene set", environment="Engine room")
    assert "Hard vacuum harms nobody" in await ada("scene set", environment="Hard vacuum")


async def test_levelling_up_keeps_the_rest(table):
    _, ben, _ = await target_20(table)
    await ben("character edit", build="Level 3, Item (Grenade)")
    sheet = await ben("sheet")
    for words in ("Level 3 Human", "12 of 12 HP", "Combat Bonus +3", "Slug Pistol", "Flak Jacket", "Grenade"):
        assert words in sheet


async def test_an_export_after_an_undone_start_can_be_imported(table, monkeypatch):
    without_workers(monkeypatch)
    ada, ben = await table.gather(2)
    await ada("session start", world=ada, traveller=ben)
    await ada.press("Undo", on=await ada("undo"))
    file = "voyage.json", await (await ada("campaign export")).file()
    assert "Voyage 2" in await ada("campaign import", table.guild.create_text_channel("hall"), file=file)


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


async def test_the_start_of_a_macros_name_is_never_taken_for_a_shorter_one(table):
    ada = table.players[0]
    for name, dice in {"bow": "1d1", "bow damage": "3d1", "fireball": "8d1"}.items():
        await ada("macro save", name=name, dice=dice)
    for typed, total in {"bow": 1, "bow dam": 3, "bow dam + 1": 4, "fire + 2": 10, "bow at dawn": 1}.items():
        assert (await ada("roll", dice=typed)).markdown.startswith(f"**{total}**"), typed


async def test_whoever_joined_before_an_end_was_undone_is_a_companion(table):
    eve = table.players[4]
    ada, *_ = await table.seat()
    await ada("session end")
    await eve("campaign join")
    await ada.press("Undo", on=await ada("undo"))
    assert "Eve +3 as a Companion" in await ada("session end")


async def test_secret_dice_are_final_or_taken_back_in_public(table):
    ada, ben, cleo, _ = await table.seat()
    await cleo("check", using="Grace", visibility="private")
    assert "cannot be undone" in await cleo("undo")
    await ben("psychic", action="Occlument")
    await ben.press("Ask to undo", on=await ben("undo"))
    await ada.press("Approve")
    assert table.public[-1] == "Ben takes back a secret roll, and Ada approves.\n[Put it back]"


async def test_undo_neither_doubles_a_name_nor_unseats_an_organiser(table):
    ada, ben, cleo, dev = await table.seat()
    await cleo("character edit", name="Maude")
    await dev("character edit", name="Maud")
    assert "must go too:\n> Dev edits Maud" in await cleo("undo")
    await ada("campaign player", change="organiser", player=ben)
    assert "[Undo]" not in await ada("undo")
