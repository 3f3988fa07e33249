"""A newcomer who tries something too soon is one press from being able to."""

from tests.builds import MAUD


async def test_refusals_lead_from_outside_the_campaign_to_a_sheet(table):
    eve = table.players[4]
    await table.gather(2)
    assert (await eve("sheet")).refuses("not in Voyage yet")
    assert "Eve joins" in await eve.press("Join", on=await eve("sheet"))
    refused = await eve("check", using="Grace")
    assert refused.refuses("no character yet")
    await eve.choose("Wade Calloway", on=await eve.press("Take a character", on=refused))
    assert "Wade Calloway" in await eve("sheet")


async def test_making_a_character_joins_the_campaign(table):
    dev, eve = table.players[3:]
    await table.gather(2)
    assert "Maud is saved" in await eve("character create", name="Maud", kind="Companion", build=MAUD)
    assert "Eve joins Voyage" in table.public[-1]
    assert (await dev("character create", name="Maud", kind="Companion")).refuses("already")
    assert "Dev" not in await eve("spotlight"), "a refusal changes nothing"
    assert "Nell: Attributes" in await dev("character create", name="Nell", kind="Companion")
    assert "Dev joins Voyage" in table.public[-1]


async def test_the_roles_say_who_has_no_character_for_theirs(table):
    ada, ben, cleo, _ = await table.gather(4)
    await ben("character pregen", name="Wade Calloway")
    await cleo("character pregen", name="Juno Nine")
    started = await ada("session start", world=ada, traveller=ben)
    assert "Ben needs a persona of The Traveller.\nDev needs a Companion.\n[Take a character]" in started
    assert "Cleo needs" not in started
