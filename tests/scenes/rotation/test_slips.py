"""No slip of the thumb, and no coming and going, costs a place, a role or pay."""

from tests.scenes.rotation.test_rotation import banks, players, to_the_world  # noqa: F401


async def test_a_place_is_sold_once_and_a_late_raise_buys_nothing(table, players):  # noqa: F811
    ada, _, cleo, dev, eve = players
    assert "No bid was placed" in await dev.submit(await dev.press("Bid"))
    for player, amount in ((cleo, 3), (ada, 2), (dev, 1), (eve, 1)):
        await player("bid", amount=amount, standing=player is dev)
    await cleo("campaign player", change="away")
    assert "1. Cleo · paid 3 · bank 0 · away" in table.card
    assert "Auction for second pick" in table.card
    assert (await eve("bid", amount=2)).text.startswith("The round for first pick has just closed.\n🔒 You bid 2")
    asked = await ada("bid", amount=15)
    assert "[Bid 15 for second pick]" in asked
    assert await banks(ada) == [15, 0, 0, 3, 3]
    await ada.press("Bid 15", on=asked)
    assert "Ada is second and pays 15" in table.card
    await table.env.advance_time(15)
    await eve("bid", amount=2)
    assert "Waiting for Ada to take The World" in table.card  # Cleo is still away when her turn comes
    await cleo("campaign join")
    assert "Waiting for Ada to take The World" in table.card
    await ada.press("Take The World")
    await ada.press("No Aspects")
    assert "Waiting for Cleo to pick a role" in table.card


async def test_one_person_cannot_void_a_settled_round(table, players):  # noqa: F811
    ada, *others = players
    await to_the_world(players)
    await ada("rotation cancel")
    await ada.press("Cancel it")
    assert "that request has lapsed" in await ada.press("Take The World")
    assert "Agree to cancel" not in table.card
    for player in others:
        await ada("campaign player", change="away", player=player)
    assert "The rotation goes on when two players are here" in table.card
    assert "[Advertise]" not in await ada("campaign status")
    await table.env.advance_time(100 * 3600)
    for player in others:
        await player("campaign join")
    assert await banks(ada) == [11, 0, 0, 1, 2]
    assert "The World: Ada" in table.card

    asked = await ada("campaign create", name="Another")
    assert asked.refuses("in the middle of a rotation of Voyage")
    assert "Another" not in await ada("campaign list")
    await ada.press("Take over this channel")
    assert "Another · TITAS · played here" in await ada("campaign list")


async def test_away_and_back_keeps_a_role_and_its_pay(table):
    ada, ben, cleo, dev, eve = await table.gather()
    await ada("session start", world=ada, traveller=ben)
    unclear = await ada("aspect advertise", aspects="Duke 6 Rebels 4")
    assert unclear.refuses("Do you mean:\n1. Duke (wage 6) and Rebels (wage 4)\n2. Duke 6 Rebels (wage 4)")
    assert "advertises Duke (wage 6) and Rebels (wage 4)" in await ada.press("1.")
    await cleo.press("Duke")
    assert "still paid" in await cleo("campaign player", change="away")
    assert "would total 16" in await ada("aspect advertise", aspects="Spy 10", pitch="Listens at doors" * 150)
    aspects, pitch = (line["component"] for line in (await ada.press("Reword it")).form["components"])
    assert aspects["value"] == "Spy 10"
    assert pitch["value"] == ("Listens at doors" * 150)[: pitch["max_length"]]
    assert "advertises Duke (wage 10)" in await ada("aspect advertise", aspects="Duke 10")
    assert "Cleo is the Aspect Duke (wage 6)" in await cleo("campaign join")
    assert "wage 10" not in await dev("campaign status")
    await ben("campaign player", change="away")
    await dev("role", role="Traveller")
    assert "Ben is a Companion" in await ben("campaign join")
    earlier = await ada("campaign status")
    for player in (cleo, dev):
        await player("campaign player", change="away")
    await ada("session end")
    assert await banks(ada) == [9, 3, 6, 0, 3]
    await ada("session start", world=ada, traveller=ben)
    assert "from game session 1" in await ada.press("End the game session", on=earlier)
    await ada("session end")
    assert await banks(ada) == [24, 3, 6, 0, 6]
    for player in (ben, eve):
        await player("campaign player", change="away")
    assert "Open the auction" not in await ada("campaign status")


async def test_a_first_world_asks_a_player_to_be_the_traveller(table):
    ada, ben, cleo = await table.gather(3)
    await ada("session start")
    assert (await ben.choose("Cleo")).refuses("Only the World")
    await ada.choose("Cleo")
    assert table.pinged == ["Cleo"]
    assert (await ben.press("Be The Traveller")).refuses("has asked Cleo")
    assert "open to anyone" in await cleo.press("Decline")
    await ada.choose("Ben")
    assert "The Traveller: Ben" in await ben.press("Be The Traveller")


async def test_a_channel_that_plays_a_campaign_only_by_default_is_not_taken_over_unasked(table):
    ada, ben = await table.gather(2)
    other = table.guild.create_text_channel("other")
    await ada("session start", other, world=ada, traveller=ben)
    assert (await ben("campaign create", other, name="Mine")).refuses("This channel plays Voyage")
    assert "[Take over this channel]" in await ada("campaign create", other, name="Second")
