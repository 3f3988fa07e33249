"""Calls to chosen characters, in the open or in secret, and hazards."""

from bot.engine.state import Call
from bot.store.entities import Entities
from tests.builds import FOCUSES


async def test_a_call_to_some_shows_its_modifiers_and_can_be_settled(table):
    ada, ben, cleo, dev = await table.seat()
    await ada("character create", name="Ada’s own", kind="Companion", build=FOCUSES)
    table.script(20)
    await ada("call", using="Medicine", who="Maud, Skrit, Guard", reason="the alien autopsy", reduce=3, bonus=-1)
    assert table.pinged == ["Cleo", "Dev"]
    assert "the alien autopsy\nBonus −1 · Skill bonus reduced by 3\n⏳ Maud and Skrit" in table.card
    assert table.card.count("Guard fails") == 1
    assert (await ben.press("Roll")).refuses("not for any character of yours")
    assert "Craft (Medicine) 7 − context 3 − bonus 1" in await cleo.press("Roll")
    assert (await cleo.press("Roll")).refuses("already")
    assert (await dev.press("World: roll")).refuses("Only the World")
    assert "Skrit fails" in await ada.press("World: roll")

    await ada("call", using="Grace")
    assert (await ada.press("Roll")).refuses("not for any character of yours")


async def test_secret_and_blind_calls(table):
    ada, ben, cleo, dev = await table.seat()
    before = cleo.sees()
    table.script(2, 3)
    assert "🎲 2 in D20" in await ada("check", using="Perception", character="Maud", visibility="blind")
    assert "🎲 3 in D20" in await ada("call", using="Perception", who="Maud", visibility="blind")
    assert cleo.sees() == before

    assert (await ada("call", using="Perception", who="Maud", reason="a trap", visibility="world")).private
    assert (await dev.press("Read")).refuses("nothing more")
    assert "Intuition + Perception\na trap" in await cleo.press("Read")
    table.script(17)
    rolled = await cleo.press("Roll")
    assert rolled.private
    assert "Maud fails at Intuition + Perception (a trap)" in rolled
    assert "🎲 17" in await ada.press("Read")
    await ben("journal")
    assert "trap" not in ben.sees()
    assert "Perception." not in ben.sees().partition("secret check")[2]


async def test_a_hazard_for_the_party_is_one_call(table):
    ada, ben, cleo, dev = await table.seat()
    await ben("character create", name="Diva", kind="Traveller", build=f"Legerity 3, {FOCUSES}, Performance Combatant")
    assert (await ada("call", using="Athletics", wound="Minor")).refuses("Attribute or a Focus alone")
    assert (await ada("call", using="Grace", wound="Minor", visibility="blind")).refuses("cannot be secret")
    await ada("call", using="Grace", difficulty=30, wound="Major", damage="piercing")
    assert "Grace Resistance in D30\nOn a failure: a Major Wound · Damage: piercing" in table.card
    table.script(7, 1)
    assert "D30 − Bulletproof Vest 6*\nMaud takes a Major Wound to Legerity" in await cleo.press("Roll")
    assert "Skrit resists a Major Wound" in await dev.press("Roll")

    await ada("call", using="Grace", wound="Cosmetic", who="Diva")
    assert "in D25" in await ben.press("Resist at +5")


async def test_a_subset_is_matched_however_it_is_spelt(table):
    ada, ben, cleo = await table.gather(3)
    await ben("character create", name="Pip", kind="Companion", build=f"{FOCUSES}, Craft (Shipbuilding) 5")
    await cleo("character create", name="Quill", kind="Companion", build=f"{FOCUSES}, Craft (Shipbuilder) 2")
    assert "Craft (Shipbuilding)" in await ada.suggestions("call", "skill", "ship")
    for options in ({"using": "Smarts", "skill": "Craft (Ship Building)"}, {"using": "Shipbuilding"}):
        await ada("call", **options)
        assert "Craft (Shipbuilding) 5" in await ben.press("Roll")
        assert "Quill fails" in await cleo.press("Roll")

    def as_first_released(db):
        entities = Entities(db, 1)
        call = entities.all(Call)[-1]
        ask = call.ask.but(skill="Craft (Ship Building)", called=False)
        entities.save(call.but(ask=ask, waiting=(), players=(ben.id, cleo.id)))

    await ada("call", using="Shipbuilding")
    await table.database.transact(as_first_released)
    assert "Threshold 5 " in await ben.press("Roll")
    assert (await ben.press("Roll")).refuses("already")
    assert "⏳" not in await cleo.press("Roll")


async def test_a_secret_roll_is_made_where_its_character_is_and_is_shown_to_its_player(table):
    ada, ben, _, dev = await table.seat()
    await dev("character create", name="Fern", kind="Companion", build=f"{FOCUSES}, Favoured Environment (Forest)")
    woods = table.new_thread(table.channel)
    await ada("scene set", channel=woods, environment="Forest")
    await dev("check", channel=woods, using="Grace")
    await ada("scene set", environment="Rome")
    assert "Favoured" in await ada("check", using="Grace", character="Fern", visibility="blind")

    await ada("call", using="Grace", who="Fern, Seer", visibility="world")
    await ada.press("World: roll the rest")
    assert "Favoured" in await dev.press("Read")
    assert "Fern" not in await ben.press("Read")


async def test_a_lent_npcs_roll_is_on_the_card_once_and_its_working_is_private(table):
    ada, ben, cleo, _ = await table.seat()
    await ada("combat start")
    await ada("combat add", character="Knight (template)")
    await ada("character give", character="Knight", player=cleo)
    await ada("call", using="Strength", who="Knight")
    answer = await cleo.press("Roll")
    assert answer.private
    assert "Sinew 5 + Strength 3" in answer
    assert ben.sees().count("Knight fails") + ben.sees().count("Knight succeeds") == 1
