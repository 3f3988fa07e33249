"""A Target 20 campaign speaks of the rotation only once its group has turned that on."""

import re

from tests.table import controls_of, text_of


def all_that_is_shown(player):
    menus = [item for message in player.messages() for item in controls_of(message) if hasattr(item, "options")]
    return "\n".join([*map(text_of, player.messages()), *(option.label for menu in menus for option in menu.options)])


async def test_a_one_shot_says_nothing_of_the_rotation(table):
    ada, ben, cleo = await table.gather(3, "Target 20")
    await ben.choose("Marshal Iyer")
    for _ in range(2):
        await ada("session start")
        for change in ("away", "back"):
            await ben("campaign player", change=change)
        await ada("session seat", player=cleo, role="World")
        await ada("help")
        await cleo("session end", title="The Hull")
    for command in ("help", "sheet", "character list", "character pregen", "campaign status", "campaign settings"):
        await ben(command)
    await ben("journal")
    for topic in ("Roles", "gm", "scenes", "opposed"):
        assert "Target 20\n" in await ben("rules", topic=topic)
    assert "Companions" not in await ben.suggestions("rules", "topic")
    for command, options in (("spotlight", {}), ("rotation start", {}), ("bid", {"amount": 0})):
        assert (await ben(command, **options)).refuses("does not rotate its roles")
    shown = all_that_is_shown(ada) + all_that_is_shown(ben)
    assert "Previously: The Hull" in shown
    assert re.findall(r"(?i).*(?:companion|spotlight|auction|aspect|\bpa(?:y|id)\b|bank).*", shown) == []

    await ada("campaign settings", rotation=True)
    await ada("session start", world=ada)
    assert "Ben +3 as a Companion" in await ada("session end")
    assert "Auction for first pick" in await ben.press("Open the auction")
    assert (await ada("campaign settings", rotation=False)).refuses("A rotation is running")
