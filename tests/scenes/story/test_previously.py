"""The story passes from one World to the next: Previously, the chronicle, personas and the time machine."""

from tests import builds
from tests.campaigns import rows
from tests.scenes.data.test_privacy import erase
from tests.table import text_of


async def an_episode(table):
    ada, ben, cleo, dev = await table.seat()
    await ada("character create", name="Lurker", kind="NPC", build=builds.GUARD)
    await ada("scene set", environment="Venice", year=1881)
    await ada("item give", item="Longsword", character="Maud")
    await ada("scene set", environment="The Arsenal")
    await ada("wound give", character="Maud", level="Major", attribute="Sinew")
    await cleo("item take", item="Longsword")
    await cleo("check", using="Smarts")
    await dev("journal", note="He lied about the lanterns", character="Guard")
    await ben("journal", note="I hid the lantern", private=True)
    await ada("journal", note="Waits by the lanterns", character="Lurker")
    return ada, ben, cleo, dev


async def undo(player):
    return await player.press("Undo", on=await player("undo"))


async def test_the_next_world_picks_the_story_up_from_one_card(table):
    ada, ben, cleo, dev = await an_episode(table)
    await ada("wound give", character="Skrit", level="Grievous", attribute="Sinew")
    await undo(ada)
    await cleo("journal", note="A slip of the pen")
    await undo(cleo)
    ended = await ada("session end", title="The Clockwork Doge")
    story = (
        "Ada was The World and Ben was The Traveller.\nThe Traveller appeared as Seer.\n"
        "It went from Venice, 1881 to The Arsenal.\nThey met Guard.\n"
        "Won and lost\nMaud gains the Longsword.\nMaud no longer has the Longsword.\n"
        "Hurt and fallen\nMaud is hurt: Major (Sinew).\n"
        "Notes\nDev notes, about Guard: He lied about the lanterns\n"
    )
    assert f"The Clockwork Doge\n{story}" in ended
    form = await cleo.press("Title, summary")
    added = await cleo.submit(form, summary="We wound it up.", ends=f"- Who built it?\n{'x' * 201}\nWhere is the key?")
    assert f"of up to 200 characters each:\n{'x' * 201}" in added
    assert "We wound it up.\nLoose ends\n• Who built it?\n• Where is the key?\n[" in added
    assert "Venice" not in added  # the end card is just above
    await ben.press("Open the auction")
    for player, amount in ((cleo, 3), (ada, 2), (dev, 1)):
        await player("bid", amount=amount, standing=True)
    taken = await cleo.press("Take The World")
    loose_ends = "Loose ends\n• Who built it?\n• Where is the key?"
    told = f"Previously: The Clockwork Doge\nWe wound it up.\n\u200b\n{story}{loose_ends}"
    assert told in taken
    await cleo.press("No Aspects")
    for player, role in ((ada, "Companion"), (dev, "Companion")):
        await player("role", role=role)
    started = await cleo("session start")
    assert "The Traveller: Ben, as Seer" in started
    assert told in started

    await dev.choose("Who built it?")
    await cleo("say", text="You again.", character="Guard")
    await cleo("say", text="Fish!", character="Hawker")
    notes = [f"{number} {'long ' * 98}end" for number in range(13)]
    for note in notes:
        await dev("journal", note=note)
    ended = await cleo("session end")
    assert "They met Guard and Hawker." in ended
    assert f"{notes[2]}\n… and 10 more, under Whole story." in ended.text.replace("\u200b\n", "")
    assert "Tied up\n✓ Who built it?\nLoose ends\n• Where is the key?" in ended
    read = [await ada.press("Whole story")]
    while "[Earlier]" in read[-1]:
        read.append(await ada.press("Earlier", on=read[-1]))
    assert all(sum(f"notes: {note}" in each for each in read) == 1 for note in notes)
    assert (await ada.press("Later", on=read[-1])).text == read[-2].text
    assert "Previously: Afterthought" in await ada("session end", title="Afterthought")


async def test_a_hurt_that_was_healed_does_not_seem_to_last(table):
    ada, _, cleo, _ = await table.seat()
    for level in ("Minor", "Major"):
        await ada("wound give", character="Maud", level=level, attribute="Sinew")
    for _ in range(2):
        table.script(1)
        await cleo("wound treat", character="Maud")
    assert "Maud is hurt: Major (Sinew), Minor (Sinew). Later: healed.\n" in await cleo("journal", story=True)
    await ada("wound give", character="Skrit", level="Major", attribute="Reason")
    await ada("wound remove", character="Skrit", wound="Major")
    await undo(ada)
    assert "Later: healed.\nSkrit is hurt: Major (Reason).\n" in await ada("session end")


async def test_the_chronicle_holds_only_what_its_reader_may_see(table):
    ada, ben, cleo, dev = await an_episode(table)
    await ada("session end", title="The Clockwork Doge", summary="We wound it up.\nIt ran down.")
    story = await cleo("journal", story=True)
    assert "The scene: Venice, 1881." in story
    assert "Smarts" not in story
    assert "Smarts" in await cleo("journal")
    await cleo("lore add", name="The Well", text="It is dry.", secret="A door is under it.")
    secrets = ("I hid", "Waits by")
    for reader, own in ((ada, ["Waits by"]), (ben, ["I hid"]), (cleo, [])):
        found = await reader("journal", search="Lantern")
        guide = (await (await reader.press("Episode guide")).file()).decode()
        assert "He lied" in found
        assert [each for each in secrets if each in found] == [each for each in secrets if each in guide] == own
        assert (
            ("### The Well (unseen)\n\nIt is dry.\n\n**Secret:** A door" in guide)
            == ("Well" in guide)
            == (reader is cleo)
        )
    assert "## Game session 1: The Clockwork Doge\n\nWe wound it up.  \nIt ran down." in guide
    assert "### Venice, 1881\n\n**Maud** gains the Longsword." in guide
    assert "Nothing that you may read" in await cleo("journal", search="hid")
    assert "Nothing that you may read" in await cleo("journal", search="lantern", character="Maud")
    assert "Nothing that you may read" in await cleo("journal", search="lantern", session=2)
    assert "He lied" in await cleo("journal", story=True, character="Guard", session=1)

    await ada("item give", item="Longsword", character="Time machine")
    file = await (await ada("campaign export")).file()
    assert b"I hid" not in file
    copy = table.guild.create_text_channel("copy")
    await ada("campaign import", copy, file=("campaign.json", file))
    for options in ({"story": True}, {"search": "lanterns"}, {"story": True, "character": "Maud"}):
        assert (await ada("journal", copy, **options)).text == (await ada("journal", **options)).text
    assert "Longsword" in await ada("sheet", copy, character="Time machine")
    assert "Venice, 1881 · game session 1" in await ada("sheet", copy, character="Time machine")

    for player in (dev, ben):
        await erase(player)
    assert "Nothing that you may read" in await cleo("journal", search="lied")
    assert await rows(table, "SELECT words FROM searchable WHERE words LIKE '%lied%' OR words LIKE '%hid %'") == []
    assert "Ben" not in await cleo("journal", story=True)


async def test_the_time_machine_outlasts_a_persona(table):
    ada, ben, cleo, _ = await table.seat()
    await ada("item give", item="Longsword", character="Seer")
    assert "Seer puts the Longsword in the time machine" in await ben(
        "item give", item="Long", character="time machine"
    )
    assert "Time machine" in await ben.suggestions("item give", "giver", "ti")
    assert await ben.suggestions("item give", "item", giver="Time machine") == ["Longsword"]
    await ada("wound give", character="Seer", level="Fatal")
    await ben.press("Let them", on=await ben("wound die"))
    assert "Seer is gone, but The Traveller goes on" in table.public[-1]
    assert table.pinged == ["Ben"]
    await ben.choose("The Listener")
    assert "The Traveller changes: Seer becomes The Listener." in cleo.sees()
    assert (await cleo("item give", item="Longsword", character="Guard", giver="Time machine")).refuses("do not play")
    await ben("item give", item="Longsword", character="The Listener", giver="The time machine")
    assert "Its stores are empty" in await cleo("sheet", character="Time machine")
    await undo(ben)
    assert "The time machine\nLongsword" in await cleo.press("Time machine")
    ended = await ada("session end")
    assert "The Traveller appeared as Seer, and then as The Listener." in ended
    assert "Hurt and fallen\nSeer dies.\n" in ended


async def test_timesense_knows_home_and_where_it_has_been(table):
    ada, ben, cleo = await table.gather(3)
    await ada("session start", world=ada, traveller=ben)
    focuses = "Stamina, Grace, Smarts, Charisma"
    await ben("character create", name="Seer", kind="Traveller", build=f"{focuses}, Timesense 2, Home 1881")
    await cleo("character create", name="Maud", kind="Companion", build=f"{focuses}, Timesense 1, Home 1931")

    async def sensed(year):
        before = len(table.public)
        await ada("scene set", environment="Somewhere", year=year)
        notices = [each for each in table.channel.history()[before:] if "something private" in text_of(each)]
        return [name for each in notices for name in table.pings(each)]

    assert await sensed(1881) == ["Ben", "Cleo"]
    assert "Maud knows by Timesense that this is within 50 years of home, 1931." in await cleo.press("Read")
    assert "Timesense that" not in ada.sees()
    assert await sensed(1880) == ["Ben"]
    assert await sensed(-10) == []
    assert await sensed(21) == ["Ben"]  # there is no year 0
    assert "within 30 years of an earlier visit, to 10 BCE" in await ben.press("Read")
    assert await sensed(3000) == []
    await undo(ada)
    assert await sensed(3001) == []


async def test_the_next_world_reads_how_a_loose_end_ended_and_one_line_for_each_stay(table):
    ada, ben, cleo, _ = await table.seat()
    for place, year in (("Quay", 1881), ("Inn", 1881), ("Quay", 1881), ("Forum", -44), ("Inn", 1881)):
        await ada("scene set", environment=place, year=year)
    log = ["Quay › Inn, 1881", "Forum, 44 BCE", "Inn, 1881"]
    assert "\n".join(f"{stay} · game session 1" for stay in log) in await ben("sheet", character="Time machine")

    await ada.submit(await ada.press("Title", on=await ada("session end")), ends="Who rang the bell?")
    assert not (await cleo.choose("Who rang the bell?")).private
    await ben.submit(await ben.press("Note how it ended"), text="The goose did.")
    previously = await cleo.press("Previously", on=await cleo("help"))
    assert "Ben notes: The goose did.\nTied up\n✓ Who rang the bell?" in previously
