"""A button belongs to its moment, and whatever waits for an answer is on the tracker."""

from tests.table import text_of

MAUD_SKRIT_SEER_GUARD = (5, 1, 15, 1, 10, 1, 1, 1)  # a d20 and a lot for each of Seer, Maud, Skrit and the Guard


async def fight(table):
    ada, *_ = players = await table.seat()
    table.script(*MAUD_SKRIT_SEER_GUARD)
    await ada("combat start")
    await ada("combat add", character="Guard")
    return players


def anywhere(table, words):
    return any(words in text for text in table.public)


async def test_the_weapon_is_shown_and_changed_before_the_roll_and_a_prompt_makes_one_attack(table):
    ada, _, cleo, _ = await fight(table)
    await ada("item give", item="Rapier", character="Maud")
    assert "Weapon: Ballistic Handgun" in await cleo.press("Attack")
    prompt = await cleo.choose("Rapier")
    assert "Weapon: Rapier" in prompt
    table.script(20)
    assert "Maud misses Guard with the Rapier" in await cleo.press("Guard", on=prompt)
    assert "[Guard]" not in cleo.sees()
    assert anywhere(table, "with the Rapier.\n🎲")

    table.script(20, 1)
    await ada("combat add", character="Knight (template)")
    assert "1. Knight" in table.card
    assert "▶ Maud" in table.card, "she has acted, so she does not go again after the Knight"

    late = await cleo.press("Attack")
    await cleo("combat next")
    assert sum("[Next]" in text for text in table.public) == 1, "only the tracker's is left"
    assert (await cleo.press("Guard", on=late)).refuses("That turn has passed")
    assert "[Guard]" not in cleo.sees()
    assert (await cleo.press("Next")).refuses("It is Skrit’s turn")


async def test_a_dropped_weapon_is_shown_and_can_be_picked_up(table):
    ada, _, cleo, _ = await fight(table)
    await ada("item give", item="Rapier", character="Guard")
    await ada("attack", target="Maud", character="Guard", weapon="Rapier", wound="Disarm", bonus=99)
    table.script(20)
    await cleo("attack", target="Guard")
    assert "Maud · disarmed" in table.card, "a punch does not change that"
    assert "Weapon: Unarmed\nOn the ground: Ballistic Handgun" in await cleo.press("Attack")
    assert "Weapon: Ballistic Handgun" in await cleo.choose("Pick up the Ballistic Handgun")
    assert table.public[-1] == "Maud picks up the Ballistic Handgun."


async def test_a_choice_that_waits_is_on_the_tracker_for_the_world_to_settle_and_ends_with_the_combat(table):
    ada, ben, cleo, dev = await fight(table)
    table.script(1, 12)
    await cleo("attack", target="Guard", wound="Major")
    await cleo.press("Next")
    assert "Maud’s attack on Guard waits for Cleo: Choose the Attribute." in table.card
    assert (await ben.press("Settle")).refuses("That choice is for Cleo")
    assert (await ada.press("Settle")).private
    assert "Ada chooses Sinew for Guard.\nGuard takes a Major Wound to Sinew" in await ada.press("Sinew")
    assert "waits" not in table.card
    assert "[Sinew]" not in ada.sees()

    table.script(1)
    await dev("attack", target="Guard")
    await table.restart()  # so that the buttons are left behind
    assert "Skrit’s attack on Guard lapses" in await ada("combat end")
    table.let_in()  # after a restart, only access to the channel can take a button off
    assert (await dev.press("Major")).refuses("its combat or game session is over")
    assert not anywhere(table, "[Major")
    assert "[Minor" in text_of(next(each for each in table.channel.history() if "Skrit** hits" in each.content))


async def test_a_template_is_always_fresh_and_numbered_copies_go_with_their_fight(table):
    ada, _, cleo, _ = await fight(table)
    (knight,) = [each for each in await ada.suggestions("combat add", "character", "kni") if "template" in each]
    await ada("combat add", character=knight)
    await ada("combat add", character="Guard", count=3)
    for character, levels in {"Knight": ["Major"], "Guard": ["Fatal", "Fatal"]}.items():
        for level in levels:
            await ada("wound give", character=character, level=level, attribute="Sinew")
    assert "Guard" not in await cleo.suggestions("attack", "target", "gu")
    assert "Guard" not in await cleo.suggestions("sheet", "character")
    assert (await ada.suggestions("combat remove", "character"))[-1] == "Guard"

    await ada("character edit", character="Guard 3", name="Sergeant")
    assert "Put away: Guard 1 and Guard 2." in await ada("combat end")
    assert (await cleo.choose("Guard 2")).refuses("Only the World")
    await ada.choose("Guard 2")
    assert await cleo.suggestions("attack", "target") == ["Guard 2", "Knight", "Maud", "Seer", "Sergeant", "Skrit"]
    await ada("combat start")
    assert "Knight 2 joins" in await ada("combat add", character=knight)
    assert "Major (Sinew)" not in await ada("sheet", character="Knight 2")


async def test_a_lesser_wound_is_not_treated_unasked_and_a_grievous_one_can_be_undone_whole(table):
    ada, _, cleo, _ = await table.seat()
    for level in ("Major", "Major", "Grievous", "Fatal"):
        await ada("wound give", character="Skrit", level=level, attribute="Sinew")
    table.script(30)
    assert "fails to treat Skrit’s Fatal Wound" in await cleo("wound treat", character="Skrit")
    assert (await cleo("wound treat", character="Skrit")).refuses("has just failed at that Fatal Wound")
    table.script(20)
    assert "Skrit’s Grievous Wound" in await cleo.press("Treat Grievous (Sinew) instead")

    for level in ("Major", "Major", "Grievous"):
        await ada("wound give", character="Seer", level=level, attribute="Spirit")
    assert "It had erased 2 Major Wounds" in await ada("wound remove", character="Seer")
    assert "Seer takes a Grievous Wound" in await ada.press("Undo the wound")
    await ada.press("Undo both")
    seer = await ada("sheet", character="Seer")
    assert "Major (Spirit) ×2" in seer
    assert "Grievous (Spirit)" not in seer


async def test_remedies_are_offered_for_as_long_as_someone_is_dying(table):
    ada, ben, cleo, _ = await table.seat()
    await ada("call", using="Grace", difficulty=60, wound="Fatal", who="Maud")
    table.script(60)
    assert "[Treat: Maud]" in await cleo.press("Roll")
    table.script(30, 1)
    assert "[Treat] [Intensive care] [Die]" in await ben.press("Treat: Maud")
    await cleo.press("Treat")
    assert "[Treat" not in cleo.sees().partition("calls for")[2]
    assert "[Die]" not in cleo.sees()


async def test_a_move_in_mid_round_neither_skips_nor_repeats_a_turn(table):
    ada, *_ = await fight(table)
    await ada("combat next")
    assert "Maud now goes fourth, from the next round" in await ada("combat move", character="Maud")
    await ada("combat move", character="Guard", before="Skrit")
    turns = [(await ada("combat next")).text.partition(" is up")[0] for _ in range(6)]
    assert turns == [
        "Round 1: Guard",
        "Round 1: Seer",
        *(f"Round 2: {it}" for it in ("Guard", "Skrit", "Seer", "Maud")),
    ]
