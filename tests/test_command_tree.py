"""Discord's limits on commands that neither discord.py nor simcord checks."""

import re

import discord
import pytest

from bot.present.text import advice


def walk(node):
    yield node
    for child in node.get("options", []):
        yield from walk(child)


@pytest.fixture
def commands(table):
    tree = table.env.bot.tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def test_each_command_is_within_the_size_limits(commands):
    assert 20 < len(commands) <= 100
    for command in commands:
        nodes = list(walk(command))
        choices = [choice for node in nodes for choice in node.get("choices", [])]
        size = sum(len(node["name"] + node["description"]) for node in nodes)
        assert size + sum(len(choice["name"] + str(choice["value"])) for choice in choices) <= 8000
        for node in nodes:
            assert re.fullmatch(r"[a-z_-]{1,32}", node["name"])
            assert len(node.get("options", [])) <= 25
            assert len(node.get("choices", [])) <= 25
            assert not (node.get("choices") and node.get("autocomplete"))


def test_every_description_is_written_and_whole(commands):
    """discord.py stands an ellipsis in for one that is missing, and cuts one that is too long."""
    for node in (node for command in commands for node in walk(command)):
        assert 1 <= len(node["description"]) <= 100
        assert "…" not in node["description"], node["name"]


def test_only_what_needs_no_campaign_is_offered_to_a_user_who_installs_the_app(commands):
    anywhere = {each["name"] for each in commands if 1 in each["integration_types"] and 2 in each["contexts"]}
    assert anywhere == {"roll", "odds", "macro", "rules"}
    assert all(0 in each["integration_types"] for each in commands)


def test_advice_marks_the_whole_name_of_every_command(table):
    for command in table.env.bot.tree.walk_commands():
        assert advice(f"Use /{command.qualified_name} to begin.").startswith(f"Use `/{command.qualified_name}")


def test_the_bot_asks_for_only_the_guilds_intent(table):
    assert table.env.bot.intents == discord.Intents(guilds=True)


async def test_every_autocomplete_answers_within_the_limits(table, commands):
    ada, *_ = await table.seat()
    await ada("combat start")
    await ada("combat add", character="Void Trooper", count=40)
    stranger = table.new_player("Stranger")
    answered = 0
    for command in commands:
        leaves = [
            (f"{command['name']} {each['name']}", each) for each in command.get("options", []) if each["type"] == 1
        ]
        for name, leaf in leaves or [(command["name"], command)]:
            for option in (each["name"] for each in leaf.get("options", []) if each.get("autocomplete")):
                for player, typed in ((ada, ""), (ada, "e"), (ada, "%_'" * 33), (stranger, "")):
                    answered += bool(await player.suggestions(name, option, typed))
    assert answered > 100
