"""A scene for each thread, who is in it, and an unseen NPC that must not be guessed."""

from tests.builds import FOCUSES, GUARD
from tests.campaigns import as_file, exported, without_workers
from tests.table import text_of


async def test_a_split_party(table):
    ada, _, cleo, dev = await table.seat()
    await dev("character create", name="Fern", kind="Companion", build=f"{FOCUSES}, Favoured Environment (Forest)")
    woods, town = table.new_thread(table.channel), table.new_thread(table.channel)
    await ada("scene set", channel=town, environment="Rome", year=-44)
    assert "Here\nNobody yet" in await ada("scene set", channel=woods, environment="Dark forest")
    assert "Favoured" in await dev("check", using="Grace"), "a place with no scene uses the latest"
    assert "Favoured" not in await dev("check", channel=town, using="Grace")
    assert "Favoured" in await dev("check", channel=woods, using="Grace")
    await cleo("check", channel=town, using="Grace")
    await cleo("check", channel=woods, using="Grace", visibility="private")
    await ada("scene time", hours=2)
    assert "Rome, 44 BCE\nHere\nMaud\nClock\n2 hours" in text_of(town.history()[0])
    assert "Here\nFern\n" in text_of(woods.history()[0])

    assert "Elsewhere, and not asked: Seer and Fern" in await ada("call", channel=town, using="Grace")
    assert "Maud" not in await ada("combat start", channel=woods)
    assert "⏳ Seer" in await ada("call", using="Grace")
    await ada("scene set", environment="The time machine")
    assert "Maud comes to The time machine" in await cleo.press("Come here")
    assert "Here\nSeer and Maud\n" in table.public[-2]

    await ada("combat end", channel=woods)
    await ada("session end")
    assert "Favoured" not in await dev("check", channel=woods, using="Grace")


async def test_an_unseen_npc_is_never_a_default_or_a_guess(table):
    ada, ben, *_ = await table.seat()
    await ada("wound give", character="Maud", level="Fatal")
    await ada("character create", name="Villain", kind="NPC", build=GUARD)
    assert (await ada.press("Treat", on=await ada("sheet", character="Maud"))).refuses("Who do you mean?")
    await ada("combat start")
    for command, options in (
        ("attack", {"target": "Seer"}),
        ("attack", {"target": "Vil", "character": "Guard"}),
        ("resist", {"using": "Grace", "difficulty": 20}),
        ("check", {"using": "Grace", "character": "Vil"}),
        ("check", {"using": "Grace", "character": "Guard", "against": "Vil"}),
        ("call", {"using": "Grace", "who": "Maud, Vil"}),
        ("combat add", {"character": "Vil", "count": 2}),
    ):
        assert (await ada(command, **options)).refuses("Who do you mean?"), command
    asked = await ada("attack", target="Seer", bonus=-90)
    assert "[Guard] [Villain (unseen)]" in asked
    assert "Guard misses Seer" in await ada.press("Guard", on=asked)
    assert not next(each for each in ada.messages() if each.id == asked.message.id).components
    assert "Villain" not in ben.sees()

    await ada("combat add", character="Guard", count=2)
    assert "Threshold" not in await ben("sheet", character="Guard 2")
    assert "Sinew" not in await ben("sheet", character="Guard 2")


async def test_a_scene_from_a_page_shows_its_text_once_revealed(table):
    ada, ben, *_ = await table.seat()
    await ada("lore add", name="The Lighthouse", text="A dark tower.", secret="The keeper lies.")
    assert await ada.suggestions("scene set", "environment", "the li") == ["The Lighthouse", "the li"]
    assert (await ada("scene set", environment="the lighthouse")).private
    assert "The Lighthouse\nHere" in table.public[-1]
    assert "tower" not in ben.sees()
    await ada.press("Reveal")
    assert "The Lighthouse\nA dark tower.\nHere" in ben.sees()
    assert ben.sees().count("A dark tower.") == 1
    assert "keeper" not in ben.sees()


async def test_an_erased_worlds_npc_waits_for_the_next_world(table):
    ada, ben, cleo = await table.gather(3)
    await ada("session start", world=ben, traveller=ada)
    await ben("character create", name="Warden", kind="NPC", build=GUARD)
    await ben("combat start")
    await ben("combat add", character="Warden", secrecy="named")
    await ben("privacy erase")
    await ben.press("Erase")
    assert "Nobody is The World now" in cleo.sees()
    assert "Sinew" not in await ada("sheet", character="Warden")
    assert (await cleo("roll", dice="1d20", visibility="blind")).refuses("Nobody is the World")

    await ada("session seat", player=cleo, role="World")
    assert "Sinew 3" in await cleo("sheet", character="Warden")


async def test_timesense_and_undo_follow_who_went_where(table, monkeypatch):
    ada, _, cleo, dev = await table.seat()
    made = await dev("character create", name="Fern", kind="Companion", build=f"{FOCUSES}, Timesense 2")
    assert "Timesense needs a home year" in made
    woods, town = table.new_thread(table.channel), table.new_thread(table.channel)
    await ada("scene set", channel=woods, environment="Woods", year=1900)
    await ada("scene set", channel=town, environment="Town", year=1905)
    await dev("check", channel=town, using="Grace")
    assert "something private" not in dev.sees(town), "Fern has not been to 1900"

    for player, channel in ((dev, woods), (cleo, woods), (dev, town), (dev, woods)):
        await player("say", channel=channel, text="Here I am.")
    assert (dev.sees(woods) + dev.sees(town)).count("something private") == 1
    assert "an earlier visit, to 1905" in await dev("journal")
    assert "Here\nMaud and Fern" in text_of(woods.history()[0])
    await cleo.press("Undo", on=await cleo("undo", channel=woods))
    assert "Here\nFern" in text_of(woods.history()[0])

    without_workers(monkeypatch)
    await ada("check", using="Bluff", character="Knight (template)")
    file = await exported(ada)
    assert "Knight" not in [each["name"] for each in file["characters"]]
    await ada("campaign import", file=as_file(file))
    assert "Voyage 2" in table.public[-1]


async def test_an_npc_of_an_earlier_game_session_stays_out_of_the_news(table):
    ada, ben, *_ = await table.seat()
    await ada("wound give", character="Guard", level="Fatal")
    assert "Guard" in await ada("scene time", minutes=10)
    await ada("session end")
    await ada("session start", world=ada, traveller=ben)
    assert "Guard" not in await ada("scene time", minutes=10)
    await ada("combat start")
    await ada("combat add", character="Guard")
    assert "Guard" in await ada("scene time", minutes=10)


async def test_fighters_follow_into_a_new_scene_and_stay_when_the_fight_ends(table):
    def here():
        return next(text for text in reversed(table.public) if "[Come here]" in text).split("Here\n")[1].split("\n")[0]

    ada, *_ = await table.seat()
    await ada("scene set", environment="The gate")
    await ada("combat start")
    await ada("combat add", character="Guard")
    await ada("combat add", character="Knight", count=2)
    await ada("scene set", environment="The keep")
    assert here() == "Seer, Maud, Skrit, Guard, Knight 1 and Knight 2"
    await ada("combat end")
    assert here() == "Seer, Maud, Skrit and Guard"
    await ada.choose("Knight 2")
    assert here() == "Seer, Maud, Skrit, Guard and Knight 2"
    await ada("scene set", environment="The moat")
    assert here() == "Seer, Maud and Skrit"


async def test_editing_a_speech_leaves_the_timesense_note_that_followed_it(table):
    ada, _, cleo, dev = await table.seat()
    await dev("character create", name="Fern", kind="Companion", build=f"{FOCUSES}, Timesense 1, Home 1900")
    woods = table.new_thread(table.channel)
    await ada("scene set", environment="Town", year=1500)
    await ada("scene set", channel=woods, environment="Woods", year=1900)
    said = await dev("say", channel=woods, text="Here I am.")
    await dev.submit(await dev.press("Edit", on=said), text="There I was.")
    assert "Here I am." not in await cleo("journal")
    assert "There I was." in await cleo("journal")
    assert "knows by Timesense" in await dev("journal")
