"""Decisions that the architecture keeps in one place are made nowhere else. import-linter holds the ruleset seam."""

import ast
import re
from dataclasses import fields
from pathlib import Path

import pytest

import cogs
from bot.engine.buttons import PRESSES, Chosen, Press
from tests.campaigns import released_buttons
from tests.table import new_bot

ROOT = Path(__file__).parent.parent
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for package in ("bot", "cogs")
    for path in (ROOT / package).rglob("*.py")
}
VISIBILITY, PERMISSIONS, STATE, TABLE = (
    f"bot/engine/{name}.py" for name in ("visibility", "permissions", "state/characters", "table")
)


def files_where(found):
    return {name for name, text in SOURCES.items() if any(map(found, ast.walk(ast.parse(text))))}


@pytest.mark.parametrize(
    ("attribute", "allowed"),
    [
        ("unseen", {VISIBILITY, PERMISSIONS, STATE}),
        ("manager", {PERMISSIONS}),
        ("seated_world", {VISIBILITY, PERMISSIONS, TABLE}),
    ],
)
def test_only_the_engine_reads(attribute, allowed):
    assert files_where(lambda node: isinstance(node, ast.Attribute) and node.attr == attribute) <= allowed


def test_only_visibility_judges_a_secrecy_or_a_secret_effect():
    judging = re.compile(r"(?<!given)\.secrecy (is|in|==|!=)|\b(each|effect)\.secret\b")
    assert {name for name, text in SOURCES.items() if judging.search(text)} == {VISIBILITY, STATE}


def test_only_the_engine_asks_whether_a_user_holds_reads_or_oversees():
    def asks(node):
        is_membership = isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn)
        return is_membership and getattr(node.comparators[0], "attr", "") in ("holders", "readers", "worlds")

    assert files_where(asks) == {VISIBILITY, PERMISSIONS}


def test_no_permission_check_changes_anything():
    stores = (ast.Attribute, ast.Subscript)
    changing = files_where(
        lambda node: isinstance(node, stores) and isinstance(node.ctx, ast.Store) and "table" in ast.unparse(node)
    )
    assert changing, "actions do set things on the table"
    assert not changing & {PERMISSIONS, VISIBILITY}
    assert not re.search(r"\.(save|put|delete|record|announce)\(", SOURCES[PERMISSIONS] + SOURCES[VISIBILITY])


def test_the_bot_tells_rulesets_apart_only_to_offer_their_own_commands():
    naming = files_where(lambda node: isinstance(node, ast.Constant) and node.value in ("TITAS", "Target 20"))
    assert naming == {"bot/present/help/rulesets.py"}


async def test_every_press_acts_or_has_a_handler():
    bot = new_bot(None, None)
    await cogs.setup(bot)
    assert [kind for kind in PRESSES.values() if kind.act is Press.act and kind not in bot.handlers] == [Chosen]


def test_posted_buttons_keep_their_names_and_fields():
    """`fixtures/buttons*.txt` list every released press. A later release may add fields at the end."""
    for name, released in released_buttons():
        assert [field.name for field in fields(PRESSES[name])][: len(released)] == released, name
