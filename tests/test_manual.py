"""The manual is current, and names only what exists."""

import re

from bot.present import replies
from tests import manual

PAGES = [manual.DOCS.parent / "README.md", *manual.DOCS.glob("*.md")]


async def test_the_generated_pages_are_current():
    for path, text in (await manual.pages()).items():
        assert path.read_text("utf-8") == text, "run python -m tests.manual"


def test_every_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


async def test_the_first_evening_can_be_played_as_written(table, monkeypatch):
    """Each row of the page's tables names a player and what they type or press."""
    refused, show = [], replies.refusal
    monkeypatch.setattr(replies, "refusal", lambda why: refused.append(why) or show(why))
    players = {player.name: player for player in table.players}
    table.script(*[1] * 200)  # every attack hits, and every wound is resisted
    rows = re.findall(
        r"^\| (Ada|Ben|Cleo) \| (.+?) \|", (manual.DOCS / "first-evening.md").read_text("utf-8"), re.MULTILINE
    )
    assert len(rows) > 20
    for name, step in rows:
        player, (verb, _, rest) = players[name], step.replace("`", "").replace("*", "").partition(" ")
        if verb in ("Press", "Choose"):
            answer = await (player.press if verb == "Press" else player.choose)(rest)
        else:
            command, *pairs = re.split(r" (\w+):", step.strip("`/"))
            values = [players.get(text.removeprefix("@"), {"True": True}.get(text, text)) for text in pairs[1::2]]
            values = [int(value) if str(value).isdigit() else value for value in values]
            answer = await player(command, **dict(zip(pairs[::2], values, strict=True)))
        assert not refused, step
    assert "Game session 2" in answer
