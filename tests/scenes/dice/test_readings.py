"""Unclear dice get buttons, and what a roll shows stands out."""


async def test_one_tap_rolls_a_reading_for_the_same_audience(table):
    ada, ben = await table.gather(2)
    await ada("session start", world=ada, traveller=ben)
    before = table.public
    asked = await ben("roll", dice="2d6 r<=2")
    assert asked.refuses("[2d6ro<=2] [2d6rr<=2]")
    assert table.public == before
    table.script(1, 4, 5)
    rolled = await ben.press("2d6ro", on=asked)
    assert (rolled.private, rolled.text) == (False, "9\n2d6ro<=2 (~~1~~→5, 4)\nRolled by Ben\n[Roll Again]")

    await ben("roll", dice="1d9999-L0 " + "very " * 30, visibility="blind")
    table.script(4711)
    assert "Only the World" in await ben.press("1d9999dl0")
    assert "4711" not in ben.sees()
    assert f"4711 · {'very ' * 29}very\n" in await ada.press("Read")

    table.script(4712)
    assert "Only the World" in await ben.press("1d9999", on=await ben("roll", dice="/br 1d9999"))
    assert "4712" not in ben.sees()

    await ben("macro save", name="stats", dice="4d6-L")
    assert "Saved stats as 4d6pl1" in await ben.press("4d6dl1")
    await ben("roll", dice="st at dawn", visibility="private")
    table.script(4, 2, 5, 2)
    assert (await ben.press("stats at dawn")).refuses("11 · at dawn")


async def test_comparisons_naturals_and_several_rolls(table):
    ada = table.players[0]
    table.script(9, 1, 8, 4, 1, 3, 2, 6, 20, 5, 1, 7, 8)
    assert (await ada("roll", dice="8d10>7")).text.startswith("34 > 7: yes\n")
    counted = await ada.press("Count these dice")
    assert (counted.private, counted.text) == (False, "2 of those dice pass\nThe same dice, read as 8d10cs>=8")
    assert (await ada("roll", dice="1d20+3 hit; 1d8")).text.startswith("23 ✨ natural 20 · hit\n1d20 (20) + 3\n5\n1d8")
    assert "natural" not in await ada("roll", dice="1d20 adv; 1d8", visibility="private")
    assert "7\n2d20kh1 (~~1~~, 7)\n8\n1d8 (8)" in await ada.press("Reveal")


async def test_deleting_a_macro_takes_its_whole_name_or_asks(table):
    ada = table.players[0]
    for name in ("sword", "Sword Damage"):
        await ada("macro save", name=name, dice="1d6")
    assert "Deleted sword" in await ada("macro delete", name="sword")
    assert "Delete Sword Damage, which is 1d6?" in await ada("macro delete", name="sword")
    assert await ada.suggestions("roll", "dice") == ["Sword Damage"]
    assert "Deleted Sword Damage" in await ada.press("Delete Sword Damage")
    assert await ada.suggestions("roll", "dice") == []
