"""An Aspect's player holds what it is tied to, for just as long as they play it."""

from tests import builds


async def holds(player):
    """What a player can reach of the Duke and his letter."""
    pages = await player.suggestions("lore show", "name", "ransom")
    return pages + [name for name in await player.suggestions("sheet", "character", "the d") if name == "The Duke"]


async def test_an_aspect_is_handed_its_npc_and_lore_and_gives_them_back(table):
    ada, ben, cleo, dev = await table.seat()
    await ada("character create", name="The Duke", kind="NPC", build=builds.GUARD)
    await ada("character edit", character="The Duke", secret="He is bankrupt.")
    await ada("lore add", name="A Letter", secret="It asks a ransom.")
    advert = await ada("aspect advertise", aspects="Duke 5", pitch="Charming; up to no good.")
    assert "Duke (wage 5): Charming; up to no good." in advert
    await ada.choose("A Letter")
    await ada.submit(await ada.press("Write its pitch"), text="Stall them until dusk.")
    assert (await cleo.press("Brief")).refuses("whoever plays its Aspect")

    await cleo.press("Duke")
    for words in ("Stall them until dusk.", "He is bankrupt.", "You play\nThe Duke", "You hold\nA Letter"):
        assert words in cleo.sees()
        assert words not in ben.sees()
    assert (await holds(cleo), await holds(ben)) == (["A Letter", "The Duke"], [])
    assert "The Duke" in await cleo("sheet")

    await cleo("undo")
    await cleo.press("Undo")
    assert await holds(cleo) == []
    await dev("role", role="Duke")
    await dev("campaign player", change="away")
    assert await holds(dev) == []
    await dev("campaign join")
    assert await holds(dev) == ["A Letter", "The Duke"]

    await dev.press("Reveal The Duke", on=await dev("say", text="Welcome."))
    assert table.public[-1].endswith("The Duke\nWelcome.\n[Edit]")
    await ada("combat start")
    await ada("combat add", character="The Duke")
    turns = {}
    for _ in range(4):
        await ada("combat next")
        turns[table.card.split("▶")[1].split()[0]] = table.pinged
    assert turns["The"] == ["Dev"]

    await ada("combat end")
    await ada("session end")
    assert await holds(dev) == ["The Duke"], "the table knows of him now"
    assert "bankrupt" not in await dev("sheet", character="The Duke")
    assert (await dev("say", text="Hm.", character="The Duke")).refuses("You do not play")

    await ada("session start", world=ben, traveller=ada)
    await ben("aspect advertise", aspects="The Duke")
    await cleo("role", role="The Duke")
    assert (await cleo("say", text="I am back.")).text.startswith("The Duke\n")
    assert "bankrupt" not in await cleo("sheet"), "Ben has no secret of Ada's to pass on"


async def test_an_aspect_rolls_as_the_npc_of_its_name_but_is_asked_about_any_other(table):
    ada, _, cleo, dev = await table.seat()
    for name in ("The Duke", "Assassin"):
        await ada("character create", name=name, kind="NPC", build="Spirit 5, Bluff 6")
    await ada("aspect advertise", aspects="Rebels 4, Duke 5")
    await ada.choose("Assassin")
    await cleo("role", role="Rebels")
    await dev("role", role="Duke")
    assert "Threshold 11" in await dev("check", using="Bluff")
    assert (await cleo("check", using="Bluff")).refuses("Who do you mean?")


async def test_a_cancelled_rotation_takes_an_aspects_npc_back(table):
    ada, ben, cleo, dev = await table.gather(4)
    await ada.press("Take the first episode", on=await ada("lore list"))
    await ada("campaign bank", player=ada, change=2, reason="To win with")
    await ada("rotation start")
    await ada("bid", amount=2)
    await ada("role", role="World")
    assert "A very polite stranger" in await ada("aspect advertise", aspects="Mr Quarterday")
    taker = next(each for each in (ben, cleo, dev) if [each.name] == table.pinged)
    await taker("role", role="Mr Quarterday")
    assert "a million days" in await taker.press("Brief")

    other = next(each for each in (ben, cleo, dev) if each is not taker)
    await ada.press("Cancel it", on=await ada("rotation cancel"))
    await other.press("Agree")
    assert await taker.suggestions("sheet", "character", "Mr") == []


async def test_an_aspect_that_comes_by_preference_or_request_is_sent_its_brief(table):
    ada, ben, *_ = players = await table.gather(5)
    await ada.press("Take the first episode", on=await ada("lore list"))
    for player, bank in zip(players, (4, 3, 2, 1), strict=False):
        await ada("campaign bank", player=player, change=bank, reason="To win with")
    await ben("rotation prefer", first="Aspect")
    await ada("rotation start")
    for player, amount in zip(players, (4, 3, 2, 1), strict=False):
        await player("bid", amount=amount, standing=True)
    await ada("role", role="World")

    def called(player):
        notices = [each for each in table.channel.history() if "Read what the World has" in each.content]
        return table.pings(notices[-1]) == [player.name]

    await ada("aspect advertise", aspects="Mr Quarterday")
    assert called(ben)
    assert "a million days" in await ben.press("Brief")
    cleo = players[2]
    await cleo("aspect ask", name="Wren", wage=2)
    await ada.press("Accept")
    assert called(cleo)
    assert "Cleo has this Aspect" in ada.sees()
    assert "nearly eight" in await cleo.press("Brief")
