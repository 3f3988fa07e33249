"""A Skill alone, reasons, opposed checks, and what is suggested."""

from tests.builds import FOCUSES, GUARD

SCHOLAR = "Stamina, Grace, Smarts, Charisma, Reason 4, Knowledge (Geology) 5, Drive (Carriage) 7"


async def labels(player, command, option, typed="", **filled):
    choices = await player.member.autocomplete(player.table.channel, command, option, typed, **filled)
    return [choice["name"] for choice in choices]


async def test_a_skill_alone_with_its_chance_and_a_reason(table):
    _, ben, cleo, _ = await table.seat()
    suggested = await labels(ben, "check", "using")
    assert suggested[:2] == ["Insight · 80% in D20", "Perception · 70% in D20"]  # Spirit 6 + 3, and 7 or 5
    table.script(16)
    check = await ben("check", using=suggested[0], reason="is she lying?")
    assert "Seer succeeds at Intuition + Insight (is she lying?).\n🎲 16 in D20 against Threshold 16" in check
    assert "Smarts + Craft (Medicine)" in await cleo("check", using="medicine")
    assert "Spirit + Bluff" in await cleo("check", using="Spirit + bluff")
    assert (await cleo("check", using="Bluf f")).refuses("Did you mean Bluff?")
    assert (await cleo("check", using="Charsma")).refuses("Did you mean Charisma?")
    assert (await cleo("check", using="Grace", skill="-")).refuses("There is no Skill called “-”")
    assert await labels(ben, "check", "difficulty", "ha") == ["Hard · 30"]
    assert await ben.suggestions("call", "difficulty") == [10, 15, 20, 30, 40, 60]


async def test_opposed_checks(table):
    ada, ben, cleo, dev = await table.seat()
    await ada("character create", name="Spy", kind="NPC", build=GUARD)
    await ada("check", using="Grace", character="Spy")
    for faces, outcome in (
        ((14, 1), "Neither Seer nor Spy wins"),  # Thresholds 16 and 3, so both have degree 3
        ((15, 1), "Spy wins against Seer"),
        ((16, 4), "Seer wins against Spy"),
        ((17, 4), "Neither"),
    ):
        table.script(*faces)
        check = await ben("check", using="Insight", against="Spy", opposing="Intuition")
        assert check.text.startswith(outcome)
        assert check.text.count("🎲") == 1
    assert "against Threshold 3" in await ada.press("Working")
    assert (await ben("check", using="Insight", opposing="Bluff")).refuses("against")
    assert (await ben("check", using="Insight", against="Seer")).refuses("themselves")
    assert (await ben("check", using="Insight", against="Maud", hive_mind=True)).refuses("hive mind")

    await cleo("check", using="Bluff", bonus=2, against="Seer", opposing="Insight", reason="the missing key")
    assert table.pinged == ["Ben"]
    assert "🎲" not in table.card
    assert (await dev.press("Roll")).refuses("not for any character of yours")
    assert (await cleo.press("Roll")).refuses("not for any character of yours")
    table.script(5, 17)
    done = await ben.press("Roll")
    assert "the missing key\nMaud wins against Seer.\nMaud succeeds at Charisma + Bluff.\n🎲 5 in D20" in done
    assert "[Roll]" not in done


async def test_in_target_20_the_higher_total_wins(table):
    ada, ben = await table.gather(2, "Target 20")
    await ben("character create", name="Ash", kind="Companion", build="Toughness 2")
    await ada("character create", name="Brute", kind="NPC", build="Toughness 1")
    table.script(4, 4)
    await ada("check", using="Toughness", character="Brute", against="Ash")
    done = await ben.press("Roll")
    assert "Ash wins against Brute.\nBrute rolls Toughness.\nAsh rolls Toughness.\n🎲 4 on d20, total 7\n" in done


async def test_a_secret_result_never_shows_on_the_sheet(table):
    ada, ben = await table.gather(2)
    await ben("character create", name="Pip", kind="Companion", build=f"{FOCUSES}, Bluff 5")
    await ada("character unfamiliar", character="Pip", topic="Rome", penalty=3)
    for visibility, face, left in (("blind", 20, 3), ("blind", 1, 3), ("private", 20, 2), ("world", 20, 1)):
        table.script(face)
        await ben("check", using="Bluff", topic="Rome", visibility=visibility)
        assert f"Unfamiliar with Rome: −{left}" in await ben("sheet")
        assert "Unfamiliar with Rome: −3" in await ada("sheet", character="Pip")


async def test_an_unbought_subset_is_0_however_like_a_bought_one(table):
    ada, _, cleo, _ = await table.seat()
    await cleo("character create", name="Scholar", kind="Companion", build=SCHOLAR)
    for skill in ("Knowledge (Theology)", "Knowledge (Ecology)", "Drive (Car)"):
        assert "Threshold 6 " in await cleo("check", using="Smarts", skill=skill)
    assert "Threshold 13 " in await cleo("check", using="Smarts", skill="drive carr")
    assert (await cleo("check", using="Smarts", skill="Knowledge (Gelogy)")).refuses("mean Knowledge (Geology)")
    for skill, threshold in (("drive (car)", 6), ("drive carr", 13)):
        await ada("call", using="Smarts", skill=skill)
        assert f"Threshold {threshold} " in await cleo.press("Roll")


async def test_the_hive_mind_can_answer_a_call(table):
    ada, ben, cleo, _ = await table.seat()
    await cleo("character create", name="Drone", kind="Companion", build=f"{SCHOLAR}, Xenobiology, Hive Mind Access")
    await ada("call", using="Smarts", skill="Knowledge (Geology)", difficulty=40)
    assert (await ben.press("With the hive mind")).refuses("Press Roll")
    assert "in D20 against Threshold 11" in await cleo.press("With the hive mind")
    assert "hive" not in await ada("call", using="Smarts", skill="Knowledge (Geology)")
