"""Items: found, invented, equipped, passed on and lost."""


async def test_gear_is_found_equipped_passed_on_and_lost(table):
    ada, _, cleo, dev = await table.seat()
    assert (await cleo("item give", item="Rapier", character="Maud")).refuses("Only the World")
    assert "Maud gains the Old Iron" in await ada("item give", item="plate", character="Maud", called="Old Iron")
    assert "Maud puts on the Old Iron" in await cleo("item equip", item="old iron")
    assert "Legerity 2 (of 4)" in await cleo("sheet")
    assert "takes off" in await cleo("item equip", item="old iron")
    await cleo("item give", item="Ballistic Handgun", character="Skrit")
    assert "Ballistic Handgun (wielded): Threshold 3, D40" in await dev("sheet")
    sheet = await cleo("sheet")
    assert "Handgun (wielded)" not in sheet
    assert "10 of 10 Equipment Points" in sheet
    assert (await cleo("item take", item="Ballistic Handgun", character="Skrit")).refuses("Only the World")
    await ada("item take", item="Ballistic Handgun", character="Skrit")
    assert "Handgun" not in await dev("sheet")
    for name in ("Tom's sword", "The Last Word"):
        assert f"Maud gains {name}." in await ada("item give", item="Rapier", character="Maud", called=name)


async def test_an_augment_cannot_be_taken(table):
    ada, ben = await table.gather(2)
    await ben("character pregen", name="Juno")
    assert (await ada("item take", item="Laser Blade", character="Juno")).refuses("built in")


async def test_inventions(table):
    ada, _, cleo, _ = await table.seat()
    assert (await cleo("item create", name="Kit", stats="Insight 2")).refuses("Only the World")
    for stats, why in (("Armour 4", "Physical 4"), ("Burning", "all five wound lines"), ("Rapier 3", "no number")):
        assert (await ada("item create", name="Kit", stats=stats)).refuses(why)
    await ada("item create", name="Kit", stats="craft (medicine) 2")
    await ada("item create", name="Hand Cannon", stats="Ballistic Handgun, Range 20, Group (Automatic Guns)")
    assert "Kit" not in cleo.sees()
    for item in ("Kit", "Hand Cannon"):
        await ada("item give", item=item, character="Maud")
    assert "Craft (Medicine) 7 + Kit 2" in await cleo("check", using="Smarts", skill="Medicine")
    assert "Hand Cannon: Threshold 9, D40, 20 feet" in await cleo("sheet")
