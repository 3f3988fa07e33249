"""Personas, lending, advancement, gear, retiring and deleting."""

from tests.builds import MAUD, SEER


async def test_each_player_has_a_persona_and_the_role_chooses_the_character(table):
    ada, ben, cleo, _ = await table.seat()
    await cleo("character create", name="Wit", kind="Traveller", build=SEER)
    assert "Maud" in await cleo("check", using="Spirit")
    assert (await ben("character give", character="Seer", player=cleo)).refuses("their own persona")
    await ada("session end")
    await ada("session start", world=ada, traveller=cleo)
    assert "Wit" in await cleo("check", using="Spirit")


async def test_a_companion_is_lent_and_taken_back(table):
    _, ben, cleo, dev = await table.seat()
    assert (await dev("check", using="Sinew", character="Maud")).refuses("You do not play Maud")
    assert "Cleo shares Maud with Dev" in await cleo("character give", character="Maud", player=dev)
    assert "Skrit" in await dev("check", using="Sinew")  # a loan does not displace his own
    assert "Threshold 2 " in await dev("check", using="Sinew", character="Maud")
    assert "Companion · Cleo and Dev" in await ben("sheet", character="Maud")
    assert (await dev("character give", character="Maud", player=ben)).refuses("belongs to Cleo")
    assert (await dev("character delete", character="Maud")).refuses("belongs to Cleo")
    await dev("character use", character="Maud")
    await cleo("character give", character="Maud", player=dev, how="take back")
    assert "Skrit" in await dev("check", using="Sinew")

    await cleo("character give", character="Maud", player=dev)
    await cleo("character give", character="Maud", player=ben)
    assert "from Dev and Ben" in await cleo("character give", character="Maud", player=cleo, how="take back")
    assert (await ben("check", using="Sinew", character="Maud")).refuses("You do not play Maud")


async def test_a_loan_is_the_default_of_a_player_with_no_companion(table):
    ada, ben = await table.gather(2)
    await ada("character create", name="Maud", kind="Companion", build=MAUD)
    await ada("character give", character="Maud", player=ben)
    assert "Maud" in await ben("check", using="Sinew")


async def test_a_new_name_description_and_portrait(table):
    *_, cleo, _ = await table.seat()
    assert (await cleo("character edit", name="skrit")).refuses("Choose another name")
    assert (await cleo("character edit", portrait="me.png")).refuses("https address")
    saved = await cleo("character edit", name="Matron", description="Brisk.", portrait="https://example.org/m.png")
    assert "Matron\nCompanion · Cleo\n*“Brisk.”*" in saved
    assert saved.message.embeds[0].thumbnail.url == "https://example.org/m.png"
    assert "was called Maud" in table.public[-1]
    assert "Brisk" not in await cleo("character edit", description="none")


async def test_awarded_points_are_spent_and_stay_spent_until_a_rebuild(table):
    ada, _, cleo, _ = await table.seat()
    await cleo("check", using="Sinew")
    assert (await cleo("character award", character="Maud", points=3)).refuses("Only the World")
    await ada("character award", character="Maud", points=3)
    assert "40 of 43 Character Points (3 left)" in await cleo("character edit")
    await cleo.choose("Sinew 3")
    assert "43 of 43" in await cleo.press("Save")
    assert table.public[-1] == "Cleo edits Maud: gains Sinew 3; gives up Sinew 2."
    await cleo("character edit")
    assert "Sinew 3 is kept once a character has played" in await cleo.choose("Sinew 1")
    assert (await cleo.press("Save")).refuses("not ready")
    await ada("character reopen", character="Maud")
    assert "38 of 43" in await cleo.press("Save")


async def test_new_build_text_keeps_what_came_in_play(table):
    ada, _, cleo, _ = await table.seat()
    await ada("character award", character="Maud", points=3)
    await ada("item give", item="Rapier", character="Maud")
    await cleo("item take", item="Bulletproof Vest")
    saved = await cleo("character edit", build=f"{MAUD}, Insight 3")
    for words in ("is saved", "43 of 43", "Rapier"):
        assert words in saved
    assert "Vest" not in saved


async def test_retiring_returning_and_deleting(table):
    ada, _, cleo, _ = await table.seat()
    assert "Maud retires" in await cleo("character retire")
    assert (await cleo("check", using="Sinew", character="Maud")).refuses("has retired")
    assert (await ada("attack", target="Maud")).refuses("has retired")
    assert "Maud · Companion, retired · Cleo" in await ada("character list")
    await cleo("character use", character="Maud")
    assert table.public[-1] == "Maud comes out of retirement."
    await cleo("character delete", character="Maud")
    assert "Maud" in await ada("character list")
    await cleo.press("Delete for good")
    assert "Maud" not in await ada("character list")
    assert (await cleo("sheet")).refuses("no character yet")
