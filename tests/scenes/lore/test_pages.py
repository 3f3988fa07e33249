"""Lore, by what each player can see of it."""

import json

import pytest

from tests import campaigns
from tests.photos import opened, photo
from tests.table import text_of


@pytest.mark.parametrize("ruleset", ["TITAS", "Target 20"])
async def test_a_page_is_written_revealed_added_to_and_given(table, ruleset):
    ada, ben, cleo = await table.gather(3, ruleset)

    async def traces():
        """All that could tell Cleo of a page called The Vault."""
        answers = [await cleo("lore list", search=word) for word in ("vault", "brass", "mimic")]
        answers += [await cleo("lore list"), await cleo("lore show", name="The Vault"), await cleo("journal")]
        return [each.text for each in answers], await cleo.suggestions("lore show", "name", "the"), table.public

    before = await traces()
    form = await ada("lore add", name="The Vault")
    page = await ada.submit(form, text="A door of *brass*.\n\nIt hums.", secret="It is a mimic.")
    assert page.private
    assert "A door of *brass*.\n\nIt hums.\n\n🔒 Secret\nIt is a mimic." in page
    assert await traces() == before
    assert "The Vault" in await ada("lore list", search="mimics")
    assert "It hums" in await ada("lore show", name="vault")
    assert (await ada("lore show", name="The Valut")).refuses("Did you mean The Vault?")

    preview = await ada.press("Reveal", on=page)
    assert "It hums" in preview
    assert "mimic" not in preview
    await ada.choose("Ben", on=preview)
    assert (table.pinged, table.public[-1]) == (["Ben"], f"Ada shows a page to <@{ben.id}>.\n[Read]")
    assert (await cleo.press("Read")).refuses("not for you")
    read = await ben.press("Read")
    assert read.text == "The Vault\nA door of *brass*.\n\nIt hums.\nRevealed to Ben · held by Ada\n[Add]"
    assert (await traces())[:2] == before[:2]
    assert "No page" in await ben("lore list", search="mimic")

    stale = await ada.press("Reveal", on=await ada("lore show", name="The Vault"))
    await ada.submit(await ada("lore add", name="the vault"), text="A door of brass. It purrs.")
    again = await ada.press("Reveal to the table", on=stale)
    assert "has changed since" in again
    await ada.press("Reveal to the table", on=again)
    assert "It purrs" in table.public[-1]
    await cleo.submit(await cleo.press("Add"), text="Bring a haddock.")
    assert "Cleo adds:\nBring a haddock." in await ben("lore show", name="haddock")
    await cleo.submit(await cleo.press("Add"), text="Or a cdo.")
    stale = await cleo.choose("Or a cdo")
    assert "haddock.\n\nCleo adds:\nOr a cod." in await cleo.submit(await cleo.choose("Or a cdo"), text="Or a cod.")
    assert "Or a" not in await cleo.submit(stale, text=" ")
    assert "haddock" in await ben.press("Search dice and bids", on=await ben("journal", search="HADDOCK page"))
    assert "Nothing that" in await ben.press("Search dice and bids", on=await ben("journal", search="You edit"))
    assert "this one is The Vault 2" in await cleo("lore add", name="The Vault", text="Mine.")

    await ada.choose("Ben", on=await ada.press("Give", on=await ada("lore show", name="The Vault")))
    assert table.pinged == ["Ben"]
    held = await ben.press("Read")
    assert "mimic" in held
    assert "mimic" not in await ada("lore show", name="The Vault")
    await ben.press("Delete it", on=await ben.press("Delete", on=held))
    assert "No page" in await cleo("lore list", search="brass")
    await ben("undo")
    await ben.press("Undo")
    assert "The Vault" in await cleo("lore list", search="brass")

    assert "[Take over]" not in await ada("lore show", name="The Vault")
    await ben.press("Leave", on=await ben("campaign leave"))
    assert "[Take over]" not in await cleo("lore show", name="The Vault")
    taken = await ada.press("Take over", on=await ada("lore show", name="The Vault"))
    assert "[Delete]" in taken
    assert "mimic" not in taken
    await ben("campaign join")
    assert "It is a mimic" in await ben("lore show", name="mimic")
    assert "mimic" not in cleo.sees().replace("Lore: mimic", "")


async def test_the_longest_page_is_read_whole_and_a_late_form_loses_nothing(table):
    ada, ben = await table.gather(2)
    page = await ada("lore add", name="Stars", text="*" * 4000, secret="é" * 4000)
    read = [page.text]
    for label in ("More", "Secret"):
        page = await ada.press(label, on=page)
        read.append(page.text)
    assert [(each.count("*"), each.count("é")) for each in read] == [(2000, 0), (2000, 0), (0, 4000)]

    form = await ada.press("Edit", on=page)
    await ada.choose("Ben", on=await ada.press("Give", on=page))
    assert "Only you can see it" in await ada.submit(form, text="Second thoughts.", secret="None.")
    assert "Second thoughts" not in await ben("lore show", name="Stars")


async def test_pages_and_pictures_travel_are_undone_and_are_erased(table, monkeypatch, tmp_path):
    campaigns.without_workers(monkeypatch)
    ada, ben = await table.gather(2)
    await ada("lore add", name="Plan", text="One.\nTwo.", secret="Three.")
    await ben("lore add", name="Diary", text="Quagga.", picture=("me.jpg", photo()))
    assert (await ben("lore add", name="Map", picture=("map.jpg", b"oops"))).refuses("not a picture")
    page = await ben("lore add", name="Map", text="Okapi.", secret="Zebu.")
    page = await ben.submit(await ben.press("Picture", on=page), picture=[("map.jpg", photo())])
    await ben.press("Reveal to the table", on=await ben.press("Reveal", on=page))
    assert opened(await table.channel.history()[-1].attachments[0].read()).size == (300, 600)
    await ada.submit(await ada.press("Add"), text="North is up.")
    page = await ben("lore show", name="Map")
    assert not (await ben.submit(await ben.press("Picture", on=page))).message.attachments
    await ben("undo")
    await ben.press("Undo")

    file = await (await ada("campaign export")).file()
    assert [(each["name"], each["secret"]) for each in json.loads(file)["pages"]] == [("Plan", "Three."), ("Map", "")]
    assert len(json.loads(file)["pictures"]) == 1
    own = json.loads(await (await ben("privacy export")).file())["campaigns"][0]
    assert ([each["name"] for each in own["pages"]], len(own["pictures"])) == (["Diary", "Map"], 2)
    hall = table.guild.create_text_channel("hall")
    await ada("campaign import", hall, file=("voyage.json", file))
    assert "One.\nTwo.\n\n🔒 Secret\nThree." in await ada("lore show", hall, name="three")
    copy = await ada("lore show", hall, name="Map")
    assert "Okapi.\n\nAda adds:\nNorth is up." in copy
    assert opened(await copy.file()).size == (300, 600)

    await ben("privacy erase")
    await ben.press("Erase")
    left = await ada("lore show", hall, name="Map")
    assert text_of(left.message).startswith("Map\nAda adds:\nNorth is up.")
    assert not left.message.attachments
    stored = b"".join(each.read_bytes() for each in tmp_path.glob("titas.db*")).lower()
    assert [word for word in (b"quagga", b"okapi", b"zebu", b"webp", b"north") if word in stored] == [b"north"]
