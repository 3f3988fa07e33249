"""A live card ends up true, and alone, in whatever order Discord takes the requests of actions that overlap."""

import asyncio
from itertools import permutations

from bot.actions.combat import rounds
from bot.actions.rotation import bidding
from bot.client import components
from bot.present import replies
from bot.store.campaigns import Posted
from tests.scenes.directly import act
from tests.table import controls_of, text_of


def cards_in(table):
    return [text_of(each) for each in table.channel.history() if each.embeds and "Combat" in each.embeds[0].title]


async def test_a_slow_edit_does_not_overwrite_a_later_one(table, monkeypatch):
    ada, ben, cleo, dev = await table.gather(4)
    await ada("session start", world=ada, traveller=dev)
    await ada("session end")
    await ada("rotation start")
    bot, turns_to_wait = table.env.bot, [50, 0]
    edit = bot.messenger.edit

    async def slow_at_first(*arguments):
        for _ in range(turns_to_wait.pop(0)):
            await asyncio.sleep(0)
        return await edit(*arguments)

    first, second = await act(table, ben, bidding.bid, 1), await act(table, cleo, bidding.bid, 2)
    monkeypatch.setattr(bot.messenger, "edit", slow_at_first)
    await asyncio.gather(bot.cards.publish(first), bot.cards.publish(second))
    assert turns_to_wait == []
    assert table.card.count("has bid") == 2


async def test_the_cards_of_two_turns_can_arrive_in_any_order(table):
    """Each reply is a new tracker. Discord can create them in either order, and confirm them in either order."""
    ada, *_ = await table.seat()
    table.let_in()
    await ada("combat start")
    bot = table.env.bot
    for created in permutations((0, 1)):
        for confirmed in permutations((0, 1)):
            turns = [await act(table, ada, rounds.next_turn) for _ in range(2)]
            with bot.cards.claimed(turns[0]), bot.cards.claimed(turns[1]):
                posted = {}
                for turn in created:
                    message = components.sending(replies.card(turns[turn].cards[0].view), turns[turn].campaign)
                    sent = await bot.get_partial_messageable(table.channel.id).send(**message)
                    posted[turn] = Posted(table.channel.id, sent.id)
                for turn in confirmed:
                    await bot.cards.show(turns[turn], turns[turn].cards[0], posted[turn])
            (card,) = cards_in(table)
            assert card == table.public[-1], "it is the lowest message"
            await ada("combat show")
            assert card.partition("Combat")[2] == table.card.partition("Combat")[2], (created, confirmed)


async def test_a_double_tap_does_not_bring_back_the_buttons_that_it_saw(table):
    """The second tap carries the message as it was before the first was answered."""
    ada, *_ = await table.seat()
    table.script(1, 18)
    attack = await ada("attack", target="Maud")
    seen = components.rows_on(attack.message)
    asked = await ada.press("Grievous")
    assert "[Legerity" in asked
    grievous = next(each.custom_id for each in controls_of(attack.message) if each.label.startswith("Grievous"))
    await table.env.bot._old_messages.remove_controls(Posted(table.channel.id, attack.message.id), seen, [grievous])
    assert table.public[-1] == asked.text
