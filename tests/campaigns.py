"""Campaigns with a little of everything in them, for the tests of export, erasure and forgery, and for the fixtures."""

import json
from pathlib import Path

from tests.builds import GUARD
from tests.photos import photo

FIXTURES = Path(__file__).parent / "fixtures"


def released_buttons():
    """The name and fields of each press, once for every release that changed it."""
    lines = [line for path in FIXTURES.glob("buttons*.txt") for line in path.read_text().splitlines()]
    return [(name, listed.split()) for name, listed in (line.split(":") for line in lines)]


def without_workers(monkeypatch):
    """Exports and imports run in this process, which saves starting Python for each."""
    monkeypatch.setattr("bot.jobs.workers.Workers._ask", lambda _, work: work())


async def titas(table):
    """In game session 2, Ben is The World. Whatever the organiser Ada must not learn has `hush` in it."""
    ada, ben, cleo, dev = await table.seat()
    await ada("item create", name="Sabre", stats="Longsword, Burning")
    await ada("item give", item="Sabre", character="Maud")
    await ada("wound give", character="Maud", level="Major", attribute="Sinew")
    await ada("character unfamiliar", character="Skrit", topic="Venice", penalty=2)
    await ada("scene set", environment="The lagoon")
    await ada("scene time", minutes=90)
    await cleo("journal", note="We owe the ferryman")
    await ada("session end")
    await ada("session start", world=ben, traveller=dev)
    await dev("character pregen", name="Priya Raman")
    await dev("character give", character="Skrit", player=cleo)
    await ben("character create", name="Hushling", kind="NPC", build=GUARD)
    await ben("character create", name="Doge", kind="NPC", build=f"{GUARD}, Knowledge (Hush) 7")
    await ben("character reveal", character="Doge")
    await ben("item create", name="Hushblade", stats="Longsword")
    await ben("journal", note="hush, it is the ferryman", private=True)
    await ada("journal", note="I suspect the Doge", private=True)
    await cleo("roll", dice="1d20 # hush", visibility="private")
    await cleo("rotation prefer", first="World")
    await cleo("macro save", name="hushbow", dice="1d8+2")
    return ada, ben, cleo, dev


async def leave_things_open(table):
    """After `titas`: a draft, a note, a call, a combat and an attack that waits."""
    _, ben, cleo, _ = table.players
    await cleo("character create", name="Hush draft", kind="Companion")
    await cleo("roll", dice="1d6 # hush", visibility="world")
    await ben("call", using="Grace")
    await ben("combat start")
    table.script(1)
    await ben("attack", target="Maud", character="Doge")


async def target_20(table, channel):
    ada, ben, *_ = table.players
    await ada("campaign create", channel, name="Orbit", ruleset="Target 20")
    await ben("campaign join", channel)
    await ada("scene species", channel, name="Gorn", defaults="Toughness 3, Needs (methane)")
    await ben("character create", channel, name="Krell", kind="Companion", build="Species (Gorn), Hit Dice 2d6")
    await ada("item create", channel, name="Lance", stats="Seeking 1d8, Shields 2")
    await ada("item give", channel, item="Lance", character="Krell")
    await ada("damage", channel, amount="5", character="Krell")
    await ada("scene set", channel, environment="Hold", supplies="methane", threats="cold")


async def exported(player, command="campaign export", channel=None):
    answer = await player(command, channel)
    assert answer.private
    return json.loads(await answer.file())


def as_file(document):
    return "campaign.json", json.dumps(document).encode()


async def rows(table, query, *values):
    return await table.database.transact(lambda db: db.execute(query, values).fetchall())


async def add_lore(table):
    """Pages unseen and revealed, pictures, a secret, a clue, speech and a brief. Ada must be the World."""
    ada, ben, *_ = table.players
    await ada("lore add", name="The Crypt", text="Cold.\nDry.", secret="Not empty.")
    page = await ada("lore add", name="The Map", text="North is up.", picture=("map.jpg", photo(40, 20)))
    await ada.press("Reveal to the table", on=await ada.press("Reveal", on=page))
    await ben.submit(await ben.press("Add"), text="It is upside down.")
    await ada("character create", name="Sexton", kind="NPC", build="Spirit 3")
    await ada("character edit", character="Sexton", secret="Digs at night.", picture=("face.jpg", photo(40, 20)))
    await ada("item create", name="Locket", description="It holds a lock of green hair.")
    await ada("say", text="A bell tolls.")
    await ada("aspect advertise", aspects="Sexton 4", pitch="Knows where the bodies are.")
