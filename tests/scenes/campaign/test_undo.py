"""Taking things back."""

import random

import pytest

from bot.engine.state import KINDS
from bot.store.entities import Entities


async def test_undo_shows_what_it_will_take_back_and_goes_several_deep(table):
    ada, _, cleo, dev = await table.seat()
    await ada("wound give", character="Maud", level="Major", attribute="Sinew")
    await ada("wound give", character="Maud", level="Minor", attribute="Spirit")
    assert "Wound" not in await dev("undo")
    preview = await ada("undo")
    assert preview.private
    assert "Minor Wound to Spirit" in preview
    assert "has changed since" in await ada.choose("Maud takes a Major")
    assert "Minor (Spirit)" in await cleo("sheet")
    for _ in range(2):
        await ada.press("Undo", on=await ada("undo"))
    assert "Ada undoes this:\n↩ Maud takes a Major Wound to Sinew" in table.public[-1]
    assert "Wounds" not in await cleo("sheet")


async def test_an_attack_with_its_wound_takes_one_undo_one_approval_and_one_message(table):
    ada, ben, cleo, _ = await table.seat()
    table.script(1)
    await cleo("attack", target="Guard")
    table.script(12)
    await cleo.press("Major")
    await cleo.press("Sinew")
    messages = len(table.public)
    preview = await cleo("undo")
    for words in ("Maud hits Guard", "Major Wound to Sinew", "the World must approve", "[Only the last choice]"):
        assert words in preview
    await cleo.press("Ask to undo")
    assert table.pinged == ["Ada"]
    assert (await cleo.press("Approve")).refuses("your own dice")
    assert (await ben.press("Approve")).refuses("Only the World")
    assert "Major (Sinew)" in await ben("sheet", character="Guard")
    approved = await ada.press("Approve")
    assert "Major (Sinew)" not in await ben("sheet", character="Guard")
    attack, news = table.public[messages - 1 :]
    assert "🎲 12" in attack
    assert attack.endswith("[↩ Undone]")
    assert news.startswith("Cleo undoes this, and Ada approves:\n↩ Maud hits Guard")
    assert news.endswith("\n[Put it back]")

    assert (await ben.press("Put it back")).refuses("Only whoever undid that")
    await cleo.press("Put it back", on=approved)
    assert "Major (Sinew)" in await ben("sheet", character="Guard")
    assert "Undone" not in table.public[messages - 1]
    assert table.public[-1].startswith("Cleo puts this back:\n↪ Maud hits Guard")

    await ada.press("Only the last choice", on=await ada("undo"))
    assert "Guard takes a Major Wound to Spirit" in await cleo.press("Spirit")


async def test_the_worlds_own_dice_need_another_player(table):
    ada, ben, *_ = await table.seat()
    await ada("check", using="Sinew", character="Guard")
    assert "another player must approve" in await ada("undo")
    await ada.press("Ask to undo")
    assert (await ada.press("Approve")).refuses("your own dice")
    await ben.press("Approve")
    assert "Ada undoes this, and Ben approves" in table.public[-1]


async def test_a_secret_is_undone_in_secret_and_not_by_the_world(table):
    ada, ben, *_ = await table.seat()
    await ben("character pregen", name="Mind Thief")
    assert "Mind Thief" not in await ada("undo")
    public = table.public
    await ben.press("Undo", on=await ben("undo"))
    assert table.public == public
    assert "Mind Thief" not in await ben("character list")
    assert "undoes" not in await ada("journal")


async def test_reveals_and_deletions_are_final(table):
    ada, _, cleo, _ = await table.seat()
    assert "The last thing that you did cannot be undone" in await ada("undo")
    creation = await ada.choose("Ada creates Guard")
    assert "has changed since, in a way that depends on it:\n> The sheet of Guard is open." in creation
    assert "[Undo" not in creation
    await cleo("character delete", character="Maud")
    await cleo.press("Delete for good")
    assert "[Undo]" not in await cleo("undo")


def reversible(ada, ben, cleo, dev, chance):
    someone = chance.choice(["Maud", "Skrit", "Seer", "Guard"])
    level, attribute = chance.choice(["Minor", "Major", "Grievous", "Fatal"]), chance.choice(["Sinew", "Spirit"])
    return [
        (ada, "wound give", {"character": someone, "level": level, "attribute": attribute}),
        (ada, "wound remove", {"character": someone}),
        (ada, "wound care", {"character": someone}),
        (cleo, "wound treat", {"character": someone}),
        (cleo, "attack", {"target": someone, "wound": level, "attribute": attribute, "bonus": 9}),
        (dev, "attack", {"target": someone}),
        (ben, "psychic", {"action": "Occlument"}),
        (ben, "psychic", {"action": "Mind Blast", "target": someone}),
        (dev, "resist", {"using": "Grace", "difficulty": 40, "wound": level, "attribute": attribute}),
        (cleo, "check", {"using": "Smarts"}),
        (ada, "call", {"using": "Grace"}),
        (ada, "item give", {"item": "Rapier", "character": someone}),
        (ada, "item create", {"name": "Probe", "stats": "Insight 2"}),
        (cleo, "item equip", {"item": "Bulletproof Vest"}),
        (cleo, "item take", {"item": "Ballistic Handgun"}),
        (ada, "character award", {"character": someone, "points": 3}),
        (dev, "character pregen", {"name": "Dot Fenwick"}),
        (dev, "character edit", {"description": f"Number {chance.random()}"}),
        (cleo, "character give", {"character": "Maud", "player": dev}),
        (dev, "character retire", {}),
        (ada, "scene set", {"environment": "Moor"}),
        (ada, "scene time", {"minutes": 40}),
        (ada, "combat start", {}),
        (ada, "combat add", {"character": "Knight", "count": 2}),
        (ada, "combat remove", {"character": someone}),
        (ada, "combat next", {}),
        (ada, "combat back", {}),
        (ada, "combat end", {}),
        (ada, "aspect advertise", {"aspects": "Duke 5"}),
        (ada, "session seat", {"player": chance.choice([ben, dev]), "role": "Traveller"}),
        (ada, "campaign bank", {"player": ben, "change": 2, "reason": "because"}),
    ]


def state(db):
    return {kind: Entities(db, 1).all(model) for kind, model in KINDS.items()}


@pytest.mark.parametrize("seed", range(6))
async def test_any_reversible_action_then_undo_leaves_the_campaign_as_it_was(table, seed):
    ada, ben, *_ = players = await table.seat()
    chance, undone = random.Random(seed), 0
    for _ in range(45):
        actor, command, options = chance.choice(reversible(*players, chance))
        before = await table.database.transact(state)
        await actor(command, **options)
        if await table.database.transact(state) == before or chance.random() < 0.4:
            continue  # refused, or kept so that later actions start from somewhere new
        preview = await actor("undo")
        await actor.press("Undo" if "[Undo]" in preview else "Ask to undo", on=preview)
        if "[Undo]" not in preview:
            await (ben if actor is ada else ada).press("Approve")
        assert await table.database.transact(state) == before, command
        undone += 1
    assert undone >= 8


async def test_pay_can_be_undone_until_the_auction_opens(table):
    ada, ben, *_ = await table.seat()
    await ada("session end")
    await ada.press("Undo", on=await ada("undo"))
    assert "Ada 0" in await ben("spotlight")
    await ada("session end")
    stale = await ada("undo")
    await ben("rotation start")
    assert (await ada.press("Undo", on=stale)).refuses("has changed since")


async def test_whoever_joined_before_an_end_was_undone_is_a_companion(table):
    eve = table.players[4]
    ada, *_ = await table.seat()
    await ada("session end")
    await eve("campaign join")
    await ada.press("Undo", on=await ada("undo"))
    assert "Eve +3 as a Companion" in await ada("session end")


async def test_secret_dice_are_final_or_taken_back_in_public(table):
    ada, ben, cleo, _ = await table.seat()
    await cleo("check", using="Grace", visibility="private")
    assert "cannot be undone" in await cleo("undo")
    await ben("psychic", action="Occlument")
    await ben.press("Ask to undo", on=await ben("undo"))
    await ada.press("Approve")
    assert table.public[-1] == "Ben takes back a secret roll, and Ada approves.\n[Put it back]"


async def test_undo_neither_doubles_a_name_nor_unseats_an_organiser(table):
    ada, ben, cleo, dev = await table.seat()
    await cleo("character edit", name="Maude")
    await dev("character edit", name="Maud")
    assert "must go too:\n> Dev edits Maud" in await cleo("undo")
    await ada("campaign player", change="organiser", player=ben)
    assert "[Undo]" not in await ada("undo")


async def test_rolls_are_told_briefly_outside_the_journal(table):
    ada, _, cleo, _ = await table.seat()
    await ada("call", using="Grace", who="Maud")
    table.script(4)
    answered = await cleo.press("Roll", on=await cleo("help"))
    assert answered.text == "Maud succeeds at Grace. 🎲 4 in D20 against Threshold 6 · degree 3"
    assert "Legerity 4 + Grace 2" in await cleo("journal")

    await ada("character pregen", name="Knight")
    await ada("character reveal", character="Knight", level="named")
    table.script(1, 20)
    await ada("attack", character="Knight", target="Maud", wound="Minor", attribute="Sinew")
    preview = await ada("undo")
    assert "Knight hits Maud with the Longsword." in preview
    assert preview.text.count("🎲") == 2, "the World is not told a roll again with its secret working"
    assert "Rolled" not in preview

    note = "A lucky hit (Rolled 2 in D20 against Threshold 9 · 45%; the Duke owes us a horse)"
    assert (await cleo("journal", note=note)).text == f"Cleo notes: {note}"
    assert note in await cleo("undo")
