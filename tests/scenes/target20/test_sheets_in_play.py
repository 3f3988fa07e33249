"""What play does to a sheet of Target 20: saves, armour, places and levels."""


async def target_20(table):
    ada, ben, cleo = await table.gather(3, "Target 20")
    await ada("session start")
    await ben("character pregen", name="Marshal Iyer")
    await cleo("character create", name="Ash", kind="Companion")
    return ada, ben, cleo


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
