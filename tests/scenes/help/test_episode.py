"""A new group plays a whole episode, from creating the campaign to next time's roles, typing only /help."""

import pytest


class Evening:
    """Each job starts from /help, and must take at most three more interactions and be refused nowhere."""

    def __init__(self, table):
        self.table = table

    async def job(self, player, *steps):
        """A step is a button's label, a menu choice's label in a list, or a form's fields."""
        assert len(steps) <= 3
        answer = await player("help")
        assert answer.private
        assert len(answer.text.splitlines()) <= 14, answer
        for step in steps:
            if isinstance(step, dict):
                answer = await player.submit(answer, **{name: _value(answer, name, it) for name, it in step.items()})
            elif isinstance(step, list):
                answer = await player.choose(*step, on=answer)
            else:
                answer = await player.press(step, on=answer)
        return answer


def _value(opened, name, wanted):
    """What is typed in a box, or the value of the first choice whose label holds it."""
    box = next(line["component"] for line in opened.form["components"] if line["component"]["custom_id"] == name)
    return next(each["value"] for each in box["options"] if wanted in each["label"]) if "options" in box else wanted


async def begin(table, ruleset):
    ada, *others = table.players = table.players[:4]
    job = Evening(table).job
    assert "A new" in await job(ada, "Create a campaign", {"name": "Voyage", "ruleset": ruleset})
    for player in others:
        assert "joins Voyage" in await job(player, "Join")
    assert "The ferryman" in await job(ada, "New page", {"name": "The ferryman", "text": "He knows the lagoon."})
    return job, table.players


async def speak_note_and_roll(job, player):
    assert not (await job(player, "Say", {"text": "Who goes there?"})).private
    assert "notes: We owe a fare" in await job(player, "Note", {"text": "We owe a fare"})
    assert "2d6" in await job(player, "Dice", {"dice": "2d6"})


async def auction(job, table, winner):
    ada, ben, cleo, dev = table.players
    assert "Rotation for game session 2" in await job(ben, "Open the auction")
    assert "Waiting for you\nYour sealed bid" in await cleo("help")
    for player, amount in ((ada, "1"), (ben, "0"), (cleo, "3"), (dev, "2")):
        if "Bid]" in await player("help"):
            await job(player, "Bid", {"amount": amount, "standing": "Every round"})
    assert "Cleo will be The World" in await job(winner, "Take The World")
    assert "You will be The World" in await winner("help")
    await job(winner, "No Aspects")
    assert "We owe a fare" in await job(
        winner, ["Previously"] if "[Previously]" not in await winner("help") else "Previously"
    )


async def test_an_episode_of_titas(table):
    job, (ada, ben, cleo, dev) = await begin(table, "TITAS")
    assert "all unseen" in await job(ada, "Take a ready-made episode")
    assert "Bandit is saved" in await job(ada, "NPC", {"name": "Bandit", "build": "Sinew 2, Close Combat 3"})
    await job(ada, "Choose roles", {"world": "Ada", "traveller": "Ben"})

    seat = await ben("help")
    assert "You are The Traveller" in seat
    assert "You have no persona" in seat
    await job(ben, ["The Listener"])
    await job(cleo, ["Wade Calloway"])
    await job(dev, ["Juno Nine"])
    assert "You play The Listener · unhurt" in await ben("help")

    assert "Venice, 1881" in await job(ada, "Scene", {"place": "Venice", "year": "1881"})
    await job(ada, "Call", ["Perception"], {"difficulty": "Fair", "reason": "the fog"})
    assert "Cleo and Dev: " in (await ada("help")).text.replace("Ben, ", "")
    for player in (ben, cleo, dev):
        assert "Waiting for you" in await player("help")
        await job(player, "Roll")
    assert "waits for" not in await ada("help")
    assert "Wade Calloway" in await job(cleo, ["Ranged Combat"])
    await speak_note_and_roll(job, dev)
    assert "Sense" in await job(ben, "Psychic", {"action": "Sense"})

    await job(ada, "Fight", {"foes": "Bandit"})
    assert "Bandit" in table.card
    table.script(1)
    attack = await job(cleo, "Attack")
    attack = await cleo.press("Bandit", on=attack) if attack.private else attack
    assert "hits Bandit" in attack
    assert "A choice in Wade Calloway’s attack on Bandit" in await cleo("help")
    assert "Cosmetic" in await job(cleo, "Choose", "Cosmetic")
    assert "ends" in await job(ada, "End the fight")

    await job(ada, ["Give a wound"], {"character": "Juno Nine", "level": "Major"})
    assert "Juno Nine · Major (Sinew)" in await job(ada, "Party")
    assert "Juno Nine’s Major Wound" in await job(cleo, "Treat", {})
    assert "Time passes: 2 hours" in await job(ada, "Time", {"hours": "2"})
    assert "Game session 1 is over" in await job(ada, "End the game session")
    await auction(job, table, cleo)


@pytest.mark.parametrize("rotates", [False, True])
async def test_an_episode_of_target_20(table, rotates):
    job, (ada, ben, cleo, dev) = await begin(table, "Target 20")
    if rotates:
        assert "rotation" in await job(ada, ["Settings"], "Turn the rotation on")
    await job(ada, "Start, with me")
    for player in (ben, cleo, dev):
        assert "is saved" in await job(player, "Build my own", {"name": f"{player.name}bot"})

    assert "Vacuum" in await job(ada, "Scene", {"ready": "Vacuum"})
    await job(ada, "Scene", {"place": "The hold"})
    await job(ada, "Call", ["Will"], {"who": "Cleobot"})
    assert "Waiting for you" not in await ben("help")
    assert "Cleobot" in await job(cleo, "Roll")
    await speak_note_and_roll(job, dev)

    await job(ada, "Fight", {"foes": "(template)", "count": "2"})
    assert " 2" in table.card
    await job(ada, ["Deal damage"], {"characters": "Benbot", "amount": "2"})
    assert "You play Benbot · 4 of 6 HP" in await ben("help")
    assert "Benbot" in await job(cleo, "Heal", {"amount": "1"})
    assert "Round" in await job(ada, "Next")
    await job(ada, "End the fight")
    assert "rests" in await job(ada, ["Rest the party"])
    assert "Game session 1 is over" in await job(ada, "End the game session")
    if rotates:
        await auction(job, table, cleo)
    else:
        seen = "\n".join(player.sees() for player in table.players)
        assert not [word for word in ("Companion", "Spotlight", "auction", "Bank") if word in seen]
