"""The first episode is whole, and can be run from its own buttons."""

import pytest

from bot.actions.lore.pages import LINK
from bot.present.long_text import SECRET, in_parts
from rules.episodes.episode import first_episode
from rules.game import Plan
from rules.games import GAMES
from rules.settings import Settings
from rules.sheet import Kind
from rules.text.details import LONGEST_DESCRIPTION


@pytest.mark.parametrize("ruleset", ["TITAS", "Target 20"])
def test_every_link_leads_somewhere_and_every_npc_is_legal(ruleset):
    episode, builds = first_episode(ruleset), GAMES[ruleset].builds
    linked = {name for each in episode.pages for name in LINK.findall(each.secret)}
    assert linked == {each.name for each in episode.pages[1:] + episode.npcs}
    for page in episode.pages:
        assert len(in_parts([("", page.text), (SECRET, page.secret)])) == 1, "a page is one message"
        assert not set("{|}") & set(page.text + page.secret)
    for npc in episode.npcs:
        build, unread = builds.read(npc.build)
        verdict = builds.judge(Plan(Kind.NPC, build, Settings(), granted=True))
        assert not [*unread, *verdict.problems, *verdict.missing], npc.name
        assert len(npc.text) <= LONGEST_DESCRIPTION


async def test_a_world_takes_it_with_one_press_and_runs_it(table):
    ada, ben, cleo, dev = await table.seat()
    await ada("lore add", name="An idea", text="For later.")
    public, offer = table.public, await ada("lore list")
    guide = await ada.press("Take the first episode", on=offer)
    assert "10 pages and 6 NPCs, all unseen" in guide
    assert "You take" not in await ada.press("Take the first episode", on=offer)
    assert table.public == public
    assert await ben.suggestions("lore show", "name") == []

    green = await ada.choose("Saltby Green", on=guide)
    assert "**ROLL** Perception in D15" in green.markdown
    assert "**IF THEY DAWDLE**, a **Gleaner**" in green.markdown
    assert "[Set the scene] [Reveal]" in green
    green = await ada.press("Reveal", on=await ada.press("Set the scene", on=green))
    assert "1752" in ben.sees()
    assert "Nothing casts a shadow" in ben.sees()
    assert "nearly eight" in await ada.choose("Wren", on=green)
    await ada.submit(await ada("say"), text="Is it tomorrow yet?", here="Wren")
    await ada.press("Reveal Wren")
    assert "Wren\nIs it tomorrow yet?" in ben.sees()

    await ada.press("Reveal", on=await ada.press("Reveal", on=await ada("lore show", name="The Tide Book")))
    await ada("scene set", environment="The Fourteenth")
    await ada("item give", item="Winding Key", character="Guard")
    await ada("session seat", player=dev, role="World")
    assert "TURN BACK TO KEEP" in await dev("item give", item="Winding Key", character="Maud", giver="Guard")
    await cleo("item give", item="Winding Key", character="Seer")
    assert "TURN BACK TO KEEP" in await ben.press("Explain", on=await ben("sheet"))
    assert (
        "It went from Saltby Green, 1752 to The Fourteenth.\nThey met Guard and Wren.\nWhat they learned\n"
        "The Tide Book and Winding Key."
    ) in await dev("session end")
    told = await ben.press("Previously", on=await ben("help"))
    assert "The Tide Book: A table of tides, with notes in the margin in a gentleman's hand.\nWinding Key: Warm" in told
    wren = await ben.choose("Wren", on=told)
    assert "in charge of the geese" in wren
    assert "nearly eight" not in wren
    assert "Is it tomorrow yet?" in await ben.press("Search the story", on=await ben("lore list", search="Wren"))
    await ben.press("Whole story")
    assert "Quarterday" not in ben.sees() + (await (await ben.press("Episode guide")).file()).decode()

    assert "Who sold" not in str((await dev.press("Title")).form)  # the page's secret is Ada's
    assert "• Who put the key in the fish?" in await ada.submit(await ada.press("Title"))
    assert "Who sold" not in str((await ada.press("Title")).form)


async def test_a_scenes_card_counts_only_this_game_sessions_hours(table):
    ada, ben, *_ = await table.seat()
    await ada("scene time", hours=4)
    await ada("session end")
    await ada("session start", world=ada, traveller=ben)
    assert "Clock" not in await ada("scene set", environment="Pompeii")
    await ada("scene time", hours=1)
    assert "Clock\n1 hour of game time" in ben.sees()
    assert "5 hours of game time" in await ben("campaign status")


async def test_an_item_whose_name_starts_like_a_clues_does_not_keep_that_out(table):
    ada, *_ = await table.seat()
    await ada("item create", name="Winding Keyring")
    await ada.press("Take the first episode", on=await ada("lore list"))
    assert await ada.suggestions("item give", "item", "Winding") == ["Winding Key", "Winding Keyring"]
