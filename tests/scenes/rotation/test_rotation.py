"""From pay to next time's roles."""

import pytest

HOUR = 3600


@pytest.fixture
async def players(table):
    """World Ada and Traveller Ben have been paid, leaving banks of 15, 0, 3, 3 and 3, and the auction is open."""
    ada, ben, *_ = await table.gather()
    await ada("session start", world=ada, traveller=ben)
    await ada("session end")
    await ben.press("Open the auction")
    return table.players


async def to_the_world(players):
    """The order is Ada, Cleo, Dev, Eve, Ben."""
    ada, _, cleo, dev, eve = players
    for player, amount in ((ada, 4), (cleo, 3), (dev, 2), (eve, 1)):
        await player("bid", amount=amount, standing=True)


async def banks(player):
    return [int(line.split()[1]) for line in (await player("spotlight")).text.splitlines()[1:]]


async def test_the_worked_example(table, players):
    ada, ben, cleo, dev, eve = players
    assert await banks(ada) == [15, 0, 3, 3, 3]
    assert "Ben · bank 0 · nothing to bid" in table.card
    for player, amount in ((ada, 4), (cleo, 3), (dev, 2), (eve, 1), (cleo, 1), (dev, 2), (eve, 1), (cleo, 0)):
        await player("bid", amount=amount)
        await table.env.advance_time(15)
    table.script(1, 2)  # the lots of Ben, Cleo and Eve fall Ben, Eve, Cleo
    await eve("bid", amount=0)
    assert "Eve is third and pays 0." in table.card
    assert "tie" not in table.card
    await table.env.advance_time(15)
    await cleo("bid", amount=0)
    assert "Cleo is fourth and pays 0.\nBen is fifth and pays 0." in table.card
    assert await banks(ada) == [11, 0, 3, 1, 3]

    await ada.press("Pass")
    await dev("role", role="pass")
    await eve.press("Pass")
    await cleo.press("Take The World")
    await cleo.submit(await cleo.press("Advertise"), aspects="The Duke 5")
    await ada.press("Traveller")
    await dev.press("The Duke (wage 5)")
    await eve.submit(await eve.press("Ask for an Aspect"), name="The Spy", wage="2")
    assert table.pinged == ["Cleo"]
    await cleo.press("Accept")
    await ben("role", role="Companion")
    assert (await dev.press("Start the game session")).refuses("Only the World (Cleo) or the organiser")
    assert "The World: Cleo\nThe Traveller: Ada\nThe Duke (wage 5): Dev\nThe Spy (wage 2): Eve" in await cleo.press(
        "Start"
    )
    await cleo("session end")
    assert await banks(ada) == [11 + 0, 0 + 3, 3 + 8, 1 + 5, 3 + 2]

    history = await ben("spotlight", player=ada)
    assert "+15 Game session 1, as The World\n-4 First pick for game session 2\n+0 Game session 2" in history
    assert "= 11 in the bank" in history
    assert "Ada · organiser · has been World ×1, Traveller ×1" in await eve("campaign status")


async def test_standing_bids_settle_every_round(table, players):
    await to_the_world(players)
    order = [line.split()[1] for line in table.card.splitlines() if line[1:2] == "."]
    assert order == ["Ada", "Cleo", "Dev", "Eve", "Ben"]
    assert await banks(players[0]) == [11, 0, 0, 1, 2]


async def test_five_players_reach_their_roles_in_fifteen_interactions(table):
    ada, ben, cleo, dev, eve = await table.gather()
    await ada("session start", world=ada, traveller=ben)
    table.interactions = 0
    await ada("session end")
    await ada.press("Open the auction")
    plans = {
        ben: {"first": "Companion"},
        ada: {"amount": "4", "first": "Traveller"},
        cleo: {"amount": "3", "first": "World"},
        dev: {"amount": "2", "first": "Traveller", "second": "Aspect", "third": "Companion"},
        eve: {"amount": "1", "first": "Aspect", "second": "Companion"},
    }
    for player, plan in plans.items():
        assert (await player.submit(await player.press("Bid"), standing="1", **plan)).private
    await cleo("aspect advertise", aspects="The Duke, 5")
    assert "The World: Cleo\nThe Traveller: Ada\nThe Duke (wage 5): Dev\nCompanions: Eve and Ben" in table.card
    assert table.interactions == 13


async def test_there_is_one_card_and_it_pings_only_who_is_waited_for(table, players):
    ada, _, cleo, dev, eve = players
    count = len(table.public)
    await ada("bid", amount=4)
    assert len(table.public) == count
    assert "Ada · bank 15 · ✅ has bid" in table.card
    assert "Waiting for Cleo, Dev and Eve to bid for first pick" in table.card
    for player in (cleo, dev, eve):
        await player("bid", amount=1, standing=player is dev)
    assert table.pinged == ["Cleo", "Eve"]
    assert sum("Rotation for game session 2" in text for text in table.public) == 1


async def test_a_card_that_is_deleted_or_cannot_be_edited_is_posted_again(table, players):
    ada, _, cleo, *_ = players
    table.env.backend.delete_message(table.channel.id, table.channel.last_message.id)
    await ada("bid", amount=4)
    assert "Ada · bank 15 · ✅ has bid" in table.card
    assert table.pinged == []
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046)
    await cleo("bid", amount=1)
    assert "Cleo · bank 3 · ✅ has bid" in table.public[-1]


async def test_bad_input_is_refused_in_private_and_changes_nothing(table, players):
    ada, ben, cleo, dev, _ = players
    assert (await cleo("bid", amount=4)).refuses("Your bank holds 3")
    assert (await cleo("bid", amount=-1)).refuses("from 0 to 3")
    assert (await cleo.submit(await cleo.press("Bid"), amount="two")).refuses("in digits")
    assert (await cleo("role", role="World")).refuses("The auction comes first")
    assert (await table.new_player("Stranger")("bid", amount=0)).refuses("not in Voyage")
    assert (await cleo("rotation prefer", first="Traveller", standing=9)).refuses("Your bank holds 3")
    late = await dev.press("Bid")
    await to_the_world(players)
    assert (await dev.submit(late, amount="1")).refuses("The auction is over")
    assert (await cleo.press("Take The World")).refuses("It is the turn of Ada")
    await ada.press("Take The World")
    public = table.public
    assert (await ada("aspect advertise", aspects="A 8, B 8")).refuses("The wages would total 16")
    assert (await ada("aspect advertise", aspects="A 3")).refuses("at least 4")
    assert (await ada("aspect advertise", aspects="A, B, C, D")).refuses("room for 3 Aspects")
    assert (await ben("aspect advertise", aspects="A 5")).refuses("Only the World (Ada)")
    assert table.public == public
    form = await ada.press("Advertise")
    await ada.press("No Aspects")
    assert (await ada.submit(form, aspects="Late 5")).refuses("from an earlier step")
    assert (await cleo("aspect ask", name="Greedy", wage=16)).refuses("The World's pay is 15")
    assert "Waiting for Cleo to pick a role" in await ben("campaign status")


async def test_it_finishes_unattended(table, players):
    ada, ben, cleo, dev, _ = players
    for player in (ada, cleo, dev):
        await player("bid", amount=2 if player is cleo else 1)
    await ben("rotation prefer", first="Companion")
    await table.env.advance_time(23 * HOUR)
    assert "Auction for first pick" in table.card
    await table.env.advance_time(HOUR)
    assert "no answer from Eve.\nEve is marked away.\nCleo is first and pays 2." in table.card
    for _ in range(10):
        await table.env.advance_time(24 * HOUR)
    assert "The World: Ben\nThe Traveller: Dev\nCompanions: Cleo and Ada\nAway\nEve" in table.card
    assert await banks(ada) == [15, 0, 1, 3, 3]


async def test_the_organiser_can_only_shorten_a_deadline_to_five_minutes(table, players):
    ada, _, cleo, dev, _ = players
    assert (await cleo("rotation close")).refuses("Only the organiser")
    await ada("bid", amount=1)
    await ada("rotation close")
    assert table.pinged == ["Cleo", "Dev", "Eve"]
    await table.env.advance_time(299)
    await cleo("bid", amount=2)
    await table.env.advance_time(1)
    assert "Cleo is first and pays 2" in table.card
    assert "Dev is marked away" in table.card
    assert "Dev is back" in await dev("campaign join")
    assert "Dev · bank 3 · ⏳ to bid" in table.card


async def test_cancelling_a_settled_round_takes_a_second_player(table, players):
    ada, ben, *_ = players
    await to_the_world(players)
    assert "cannot be undone" in await ada("undo")
    await ada("rotation cancel")
    await ada.press("Cancel it")
    assert (await ada.press("Agree to cancel")).refuses("another player must agree")
    assert await banks(ada) == [11, 0, 0, 1, 2]
    assert "every price refunded" in await ben.press("Agree to cancel")
    assert await banks(ada) == [15, 0, 3, 3, 3]
    assert not any("Rotation for" in text for text in table.public)


async def test_when_the_world_leaves_the_role_is_offered_on(table, players):
    ada, _, cleo, *_ = players
    await to_the_world(players)
    await ada.press("Pass")
    await cleo.press("Take The World")
    await cleo.press("No Aspects")
    await ada.press("Traveller")
    await cleo("campaign leave")
    await cleo.press("Leave")
    assert "Waiting for Dev to take The World, or pass" in table.card
    await table.new_player("Fay")("campaign join")
    assert "2. A player who has left · paid 3" in table.card
    assert "6. Fay · paid 0 · bank 0" in table.card


async def test_a_slip_of_the_thumb_can_be_undone_by_its_owner_alone(table, players):
    ada, _, cleo, *_ = players
    await to_the_world(players)
    await ada.press("Pass")
    await cleo.press("Pass")
    assert "Only Cleo can undo that" in await ada("undo")
    await cleo("undo")
    await cleo.press("Undo")
    assert "Waiting for Cleo to take The World" in table.card


async def test_a_first_world_leaves_the_traveller_open_and_advertises(table):
    ada, ben, cleo, dev, eve = await table.gather()
    assert (await ben("session start")).refuses("Only the organiser")
    assert (await ben("rotation start")).refuses("first game session has no auction")
    assert "The Traveller: open" in await ada("session start", world=ben)
    assert (await ben("session end")).refuses("Nobody is The Traveller")
    await cleo.press("Be The Traveller")
    assert (await dev.press("Be The Traveller")).refuses("not free to take")
    await ben("aspect advertise", aspects="The Duke 6")
    await dev.press("The Duke")
    await eve("aspect ask", name="A Rat", wage=0)
    assert table.pinged == ["Ben"]
    await ben("aspect answer", accept=True)
    await ben("session end")
    assert await banks(ada) == [3, 9, 0, 6, 0]


async def test_the_worlds_powers_and_pay_follow_the_role(table):
    ada, ben, cleo, dev = await table.gather(4)
    await ada("session start", world=ben, traveller=cleo)
    assert (await ada("scene set", environment="Moor")).refuses("Only the World (Ben)")
    assert (await dev("session seat", player=dev, role="World")).refuses("Only the organiser")
    assert "Ben is now a Companion. Dev is now The World." in await ben("session seat", player=dev, role="World")
    assert (await ben("scene set", environment="Moor")).refuses("Only the World (Dev)")
    await ada("campaign player", change="away")
    await table.new_player("Fay")("campaign join")
    await dev("session end")
    assert await banks(ada) == [3, 3, 0, 15, 3]


async def test_the_settings_change_pay_wages_and_deadlines(table):
    ada, ben, cleo = await table.gather(3)
    assert (await ben("campaign settings", world_pay=99)).refuses("Only the organiser")
    changes = {"world_pay": 20, "traveller_pay": 1, "companion_pay": 5, "least_wage": 2, "deadline_hours": 1}
    assert not (await ada("campaign settings", **changes)).private
    assert "world_pay 20" in await ben("campaign settings")
    await ada("session start", world=ada, traveller=ben)
    await ada("aspect advertise", aspects="Cheap 2")
    assert (await ada("campaign settings", world_pay=1)).refuses("promised 2")
    await ada("session end")
    assert await banks(ada) == [20, 1, 5]
    await ada("rotation start")
    await cleo("bid", amount=5)
    await ben("bid", amount=1)
    await table.env.advance_time(HOUR)
    assert "Cleo is first" in table.card


async def test_two_players_need_one_round_and_one_press(table):
    ada, _ = await table.gather(2)
    assert "The Traveller: Ben" in await ada("session start")
    await ada("session end")
    await ada("rotation start")
    await ada("bid", amount=1)
    await ada.press("Pass")
    assert "The World falls to Ben.\nThe Traveller falls to Ada." in table.card


async def test_campaigns_share_a_server_by_channel(table):
    ada, ben = await table.gather(2)
    other, third = (table.guild.create_text_channel(name) for name in ("other", "third"))
    await ben("campaign create", channel=other, name="Hull Divers", ruleset="Target 20")
    assert "Voyage" in await ben("campaign status")
    assert "Hull Divers" in await ada("campaign status", channel=other)
    assert (await ada("spotlight", channel=third)).refuses("several campaigns")
    await ada("campaign use", channel=third, name="hull")
    assert (await ada("bid", channel=third, amount=0)).refuses("not in Hull Divers")
    assert (await ben("campaign use", name="Hull Divers")).refuses("Only the organiser")
    assert "Hull Divers" in await ada("campaign status", channel=table.new_thread(other))


async def test_a_card_for_25_players_with_long_names_fits(table):
    crowd = table.players = [table.new_player(f"{number:02}" + "*_" * 15) for number in range(25)]
    first, second, *others = await table.gather(25)
    assert (await table.new_player("One too many")("campaign join")).refuses("at most 25 players")
    await first("session start", world=first, traveller=second)
    await first("session end")
    await first("rotation start")
    assert all(player.name in table.card for player in crowd)
    for player in (first, *others):
        await player("bid", amount=3, standing=True)
    assert all(player.name in table.card for player in crowd)
    await first.press("Take The World")
    await first("aspect advertise", aspects=", ".join(f"{letter}{'*' * 39} 5" for letter in "ABC"))
    assert "Aspects on offer" in table.card
    status = await first("campaign status")
    assert all(player.name in status for player in crowd)
