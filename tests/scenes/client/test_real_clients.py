"""What real clients do: send a suggestion's label for its value, and show a form as it first was under its id."""

from tests import campaigns


async def test_every_suggestions_label_works_as_its_value_does(table, monkeypatch):
    """Each command of the tree is sent its labels, and what reaches the function in its cog is recorded."""
    ada, ben, cleo, dev = await campaigns.titas(table)
    await ben("lore add", name="The Doge: palace (old)", text="Marble.")
    await ben("combat start")
    await ben("combat add", character="Guard", count=2)
    await ada("campaign player", change="remove", player=dev)
    await ada.press("Remove")
    await cleo("macro save", name="hush (long)", dice="1d20 + 6 # " + "far: very " * 12)
    assert "1d8 (" in await cleo("roll", dice="hushbow: 1d8 + 2")
    assert "Guard 3" in await ben("combat add", character="Guard (template)", count=1)

    received, tried = {}, set()

    async def record(_cog, interaction, **options):
        received.update(options)
        await interaction.response.send_message("Recorded.", ephemeral=True)

    for command in table.env.bot.tree.walk_commands():
        texts = [each for each in getattr(command, "parameters", ()) if each.type.name == "string"]
        for option in (each for each in texts if each.autocomplete):
            for player in (ben, cleo):
                found = await player.member.autocomplete(table.channel, command.qualified_name, option.name, "")
                labelled = [each for each in found if each["name"] != each["value"]]
                for choice in labelled[:2] + labelled[2:][-1:]:
                    with monkeypatch.context() as patch:
                        patch.setattr(wrapped_function_of(command), "cell_contents", record)
                        await player(command.qualified_name, **needed(command, player) | {option.name: choice["name"]})
                    assert received[option.name] == choice["value"], (command.qualified_name, choice)
                    tried.add(command.qualified_name)
    assert {"roll", "macro delete", "character pregen", "scene set"} <= tried


def wrapped_function_of(command):
    """The cell in which `suggesting` keeps a command's own function."""
    callback = command.callback
    assert hasattr(callback, "__wrapped__"), f"/{command.qualified_name} has labels, so it must use `suggesting`"
    return next(cell for cell in callback.__closure__ if cell.cell_contents is callback.__wrapped__)


def needed(command, player):
    """Any value for each required option."""
    by_type = {"string": "x", "integer": 1, "boolean": True, "user": player}
    required = [each for each in command.parameters if each.required]
    return {each.name: each.choices[0].value if each.choices else by_type[each.type.name] for each in required}


async def test_every_opening_of_a_form_has_its_own_id(table):
    ada, _ = await table.gather(2)
    first, second = await ada("rotation prefer"), await ada("rotation prefer")
    assert first.form["custom_id"] != second.form["custom_id"]
    assert "you take The World" in await ada.submit(first, first="World")


async def test_a_player_who_has_left_the_server_is_chosen_by_name(table):
    ada, ben, cleo = await table.gather(3)
    await table.new_player("ben")("campaign join")
    assert await ada.suggestions("campaign player", "name", "b") == ["Ben", "ben (2)"]
    assert (await cleo("campaign player", change="remove", name="Ben")).refuses("Only the organiser")
    assert (await ada("campaign player", change="remove", name="Ben", player=cleo)).refuses("not both")
    assert "the bank of Ben by +2" in await ada("campaign bank", change=2, reason="owed", name="Ben")
    assert (await ada("campaign bank", change=2, reason="owed")).refuses("whose bank")
    await ada("campaign player", change="remove", name="Ben")
    await ada.press("Remove")
    assert (await ben("campaign leave")).refuses("You are not in Voyage")


async def test_a_label_that_is_out_of_date_works_and_a_players_own_text_is_left_alone(table):
    _, _, cleo, _ = await table.seat()
    assert "at Grace" in await cleo("check", using="Grace · 99% in D7")
    assert "left · right" in await cleo("roll", dice="1d6 # left · right")
