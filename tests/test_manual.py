"""The manual is current, and names only what exists."""

import re

import pytest

from bot.present import replies
from tests import manual
from tests.table import controls_of

PAGES = [manual.DOCS.parent / "README.md", *manual.DOCS.glob("*.md")]


async def test_the_generated_pages_are_current():
    for path, text in (await manual.pages()).items():
        assert path.read_text("utf-8") == text, "run python -m tests.manual"


def test_every_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("way", ["taps", "types"])
async def test_the_first_evening_can_be_played_as_written(table, monkeypatch, way):
    """Each row of the page's tables names a player, what they tap, and what they could type instead."""
    refused, show = [], replies.refusal
    monkeypatch.setattr(replies, "refusal", lambda why: refused.append(why) or show(why))
    players = {player.name: player for player in table.players}
    table.script(*[1] * 200)  # every attack hits, and every wound is resisted
    page = (manual.DOCS / "first-evening.md").read_text("utf-8")
    rows = re.findall(r"^\| (Ada|Ben|Cleo) \| (.+?) \| (.+?) \|", page, re.MULTILINE)
    assert len(rows) > 20
    for name, taps, types in rows:
        answer = None
        for step in (taps if way == "taps" else types).split(" › "):
            if step.startswith("`"):
                answer = await _type(players[name], step.strip("`/"), players)
            elif step.startswith("**"):
                answer = await _tap(players[name], step.strip("*"), answer)
            else:
                answer = await _fill_in(players[name], answer, dict(re.findall(r"\*(.+?):\* ([^;]+)", step)))
            assert not refused, step
    assert "Game session 2" in answer


async def _type(player, text, players):
    command, *pairs = re.split(r" (\w+):", text)
    values = [players.get(each[1:]) if each[0] == "@" else {"True": True}.get(each, each) for each in pairs[1::2]]
    values = [int(value) if str(value).isdigit() else value for value in values]
    return await player(command, **dict(zip(pairs[::2], values, strict=True)))


async def _tap(player, label, on):
    """A button or else a menu's choice, on the last answer or else on any message."""
    messages = [on.message] if on else player.messages()
    buttons = [getattr(each, "label", "") for message in messages for each in controls_of(message)]
    return await (player.press if any(each.startswith(label) for each in buttons) else player.choose)(label, on=on)


async def _fill_in(player, opened, by_label):
    fields = {}
    for label, text in by_label.items():
        box = next(line["component"] for line in opened.form["components"] if line["label"].startswith(label))
        chosen = (each["value"] for each in box.get("options", ()) if text in each["label"])
        fields[box["custom_id"]] = next(chosen, text)
    return await player.submit(opened, **fields)
