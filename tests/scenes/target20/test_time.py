"""Rests, exposure and casualties as game time passes, and items that run out."""

from tests.scenes.target20.test_target20 import crew


async def test_a_rest_takes_time_once_for_all_and_never_in_a_combat(table):
    ada, ben, cleo = await crew(table)
    await ada("combat start")
    assert (await cleo("rest")).refuses("Ash is in a combat")
    await ada("combat end")
    await cleo("rest")
    await ben("rest")
    assert "8 hours of game time" in await ada("campaign status")
    await cleo("rest", hours=10)
    assert "18 hours of game time" in await ada("campaign status")

    await ada("item give", item="Flak Jacket", character="Ash")
    await ada("damage", amount="6", character="Ash", kind="direct")
    assert (await cleo("heal", amount="6")).refuses("no state to heal")
    assert (await cleo("item equip", item="Flak")).refuses("no state to handle gear")
    assert (await cleo("item give", item="Flak", character="Pell")).refuses("no state to handle gear")
    assert (await ben("rest", hours=12)).refuses("would endanger Ash")
    assert "stows" in await ada("item equip", item="Flak", character="Ash")


async def test_passing_time_asks_whether_exposure_harms(table):
    ada, _, cleo = await crew(table)
    assert (await ada("scene set", environment="Moon", threats="vaccum")).refuses("Did you mean vacuum?")
    assert (await ada("scene set", environment="Hard vacuum")).refuses("Did you mean Vacuum?")
    assert "Hard vacuum" not in cleo.sees()
    await ada.press("Make it Vacuum")
    assert "Ash is exposed" in table.public[-1]
    assert (await ada("scene time", days=2)).refuses("Exposed: Ash. Does this time (2 days) harm them?")
    assert (await ada.press("No harm")).text == "Time passes: 2 days."

    stale = await ada("scene time", minutes=10)
    await ada("scene time", minutes=30)
    table.script(2, 1, 2)
    assert "Ash is hurt, from exposure.\n3 exploration turns · 6 → 1 of 6 HP" in await ada.press("It harms")
    assert (await ada.press("It harms", on=stale)).refuses("Time has passed")
    await ada("scene time", days=7)
    table.script(2, 15, 2, 1, 2, 1, 1)  # to -1 and stabilised; -1 and -2; -4 and -5; -6
    assert "Ash is dead, from exposure.\n4 exploration turns · 1 → -6 of 6 HP" in await ada.press("It harms")
    assert "dead" in await cleo("sheet")


async def test_many_casualties_read_in_a_few_lines(table):
    ada, *_ = await crew(table)
    await ada("character create", name="Hulk", kind="NPC", build="Hit Dice 10d100, Hitpoints 1, Instadeath -19")
    await ada("combat start")
    await ada("combat add", character="Hulk", count=6, secrecy="open")
    await ada("scene set", environment="Vacuum")
    while "Round 2" not in table.card:
        await ada("combat next")
    news = table.card.partition("Round 2")[0]
    assert len(news.splitlines()) == 3  # Ash, and the Hulks that took 1 and that took 2

    await ada("scene set", environment="Habitable")
    await ada("combat add", character="Hulk", count=42)
    for first in range(7, 48, 10):
        await ada("damage", amount="1", character=", ".join(f"Hulk {n}" for n in range(first, min(first + 10, 49))))
    passed = await ada("scene time", days=7)
    assert passed.text.count("\n") == 1
    assert passed.text.endswith("and Hulk 48 is dead.")
    query = "SELECT length(lines) FROM journal ORDER BY number DESC"
    assert await table.database.transact(lambda db: db.execute(query).fetchone()[0]) < 4000


async def test_an_unseen_casualty_leaves_no_trace_when_time_passes(table):
    ada, ben, _ = await crew(table)
    alone = await ada("scene time", minutes=10)
    for player in (ada, ben):
        await player("character create", name="Stowaway", kind="NPC", build="Level 1")
        await player("damage", amount="6", character="Stowaway")
    passed = await ada("scene time", minutes=10)
    assert (passed.text, passed.private) == (alone.text, False)


async def test_items_run_out_and_damage_takes_several(table):
    ada, ben, cleo = await crew(table)
    await ada("item create", name="Bomb", stats="Zone 1d2, Uses 2")
    await ada("item give", item="Bomb", character="Ash")
    await ada("item give", item="Bomb", character="Ash")
    assert "3 uses left" in await cleo("item use", item="Bomb")
    await cleo("item give", item="Bomb", character="Pell")
    await ben("rest")
    assert "1 use left" in await ben("sheet")
    assert "2 uses left" in await cleo("sheet")
    table.script(1, 20)
    assert "That was its last use" in await ben("attack", target="Ash", weapon="Bomb")
    assert "Bomb" not in await ben("sheet")
    assert (await ben("item use", item="Vacuum")).refuses("never runs out")

    table.script(2)
    assert (await ada("damage", amount="1d4", character="Ash, Pell", kind="direct")).text.count("takes 2 damage") == 2
    assert (await cleo("damage", amount="1", character="Ash, Pell")).refuses("Only the World")


async def test_back_keeps_the_aid_and_damage_since_the_round_ended(table):
    ada, ben, _ = await crew(table)
    await ada("combat start")
    await ada("damage", amount="9", character="Ash", kind="direct")
    table.script(20)
    await ada("combat next")
    await ada("damage", amount="2", character="Ash", kind="direct")
    assert "Ash · -5 of 6 HP, casualty" in await ada("combat back")
    await ada("combat next")  # the same save, which is made
    await ada("damage", amount="2", character="Ash", kind="direct")
    await ben.press("Aid")
    assert "Ash · 1 of 6 HP, stabilised" in await ada("combat back")


async def test_npcs_that_a_scene_exposes_alike_share_a_line_only_if_they_are_as_secret(table):
    ada, ben = await table.gather(2, "Target 20")
    await ada("session start")
    await ada("combat start")
    for secrecy in ("open", "named", "unseen"):
        await ada("combat add", character="Guard (template)", count=2, secrecy=secrecy)
    await ada("scene set", environment="Vacuum")
    for first in (1, 3, 5):
        line = f"Each of Guard {first} and Guard {first + 1} is exposed: vacuum"
        assert line in ada.sees()
        assert (line in ben.sees()) == (first == 1)
