"""An NPC has the same two sides as a page."""

import json

from tests import builds, campaigns

OPENING = "She wears ermine, and a crown that is much too big for her. It slips down whenever she nods."
LOOKS = f"{OPENING}\n\n{'Proud. ' * 550}End."


async def test_a_long_description_is_kept_whole_and_neither_side_leaks_through_a_copy(table, monkeypatch):
    campaigns.without_workers(monkeypatch)
    ada, ben, cleo, dev = await table.seat()
    assert (await cleo("character edit", description=LOOKS)).refuses("at most 300 characters")
    await ada("character create", name="Duchess", kind="NPC", build=builds.GUARD)
    sheet = await ada("character edit", character="Duchess", description=LOOKS, secret="She is a swan.")
    assert "Proud" not in sheet
    assert LOOKS in await ada.press("Description", on=sheet)
    await ada("combat start")
    await ada("combat add", character="Duchess", count=2)
    assert "ermine" not in (await ben("sheet", character="Duchess 1")).text + (await ben("journal", story=True)).text

    preview = await ada("character reveal", character="Duchess")
    assert LOOKS in preview
    await ada.press("Reveal to the table", on=preview)
    assert table.public[-1].endswith(f"Duchess appears. {OPENING}")
    assert LOOKS in await ben.press("Description", on=await ben("sheet", character="Duchess"))
    file = await (await ada("character export", character="Duchess")).file()
    twin = await ada("character create", name="Twin", kind="NPC", file=("duchess.md", file))
    assert "Proud. End." in await ada.press("Description", on=twin)

    await ada("session seat", player=dev, role="World")
    await dev("combat add", character="Duchess", count=1)
    await dev("sheet", character="Duchess 3")
    assert "swan" not in dev.sees()
    assert b"ermine" not in await (await dev("character export", character="Duchess 1")).file()

    file = json.loads(await (await ada("campaign export")).file()) | {"session": 100_000}
    hall = table.guild.create_text_channel("hall")
    await ada("campaign import", hall, file=("voyage.json", json.dumps(file).encode()))
    assert LOOKS in await ada.press("Description", on=await ada("sheet", hall, character="Duchess"))
    assert (await ada("session start", hall, world=ada)).refuses("at most 100,000 game sessions")
    await ada("scene set", hall, environment="The end of time", year=9999)
    again = await (await ada("campaign export", hall)).file()
    await ada("campaign import", hall, file=("voyage.json", again))
    assert "end of time" in await ada("journal", hall, story=True)
    assert "fault" not in ada.sees(hall)


async def test_the_form_for_both_sides_changes_only_what_was_changed_in_it(table):
    ada, *_ = await table.seat()
    await ada("sheet", character="Guard")
    assert "Guard is saved" in await ada.submit(await ada.press("Add a secret"))
    assert "Bored." in await ada.submit(await ada.press("Add a secret"), description="Bored.")
    assert "the secret of" not in await ada("journal")


async def test_whoever_brings_an_npc_into_a_fight_is_offered_its_description_to_show(table):
    ada, _, cleo, _ = await table.seat()
    await ada("character create", name="Hound", kind="NPC", build="Sinew 3\nDescription: Folded out of paper.")
    await ada("combat start")
    await ada("combat add", character="Hound", count=2)
    assert "[Describe Hound 1]" in ada.sees()
    assert "Describe Hound 2" not in ada.sees()
    assert "Describe" not in cleo.sees()
    preview = await ada.press("Describe")
    assert "paper" not in cleo.sees()
    await ada.press("Reveal to the table", on=preview)
    assert "Hound 1 appears. Folded out of paper." in cleo.sees()

    await ada("combat add", character="Knight (template)")
    assert "Describe Knight" not in ada.sees()
