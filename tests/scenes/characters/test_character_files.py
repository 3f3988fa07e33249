"""A character exported, saved again as people really save files, and imported."""

import re

import pytest

from tests.builds import FOCUSES, MAUD

RESAVINGS = {
    "as it is": lambda text: text,
    "CRLF and a byte-order mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "bullets and blank lines": lambda text: text.replace(", ", "\n\n• "),
    "numbered": lambda text: "\n".join(f"{n}. {line}" for n, line in enumerate(text.splitlines()[1:], 1)),
    "headings": lambda text: re.sub(r"(?m)^(Attributes|Skills|Advantages|Equipment): ", r"## \1\n", text),
    "a title": lambda text: f"My character (final) 2026-03-01\n=====\n**Name:** Grace\n{text}",
    "capitals": lambda text: re.sub(r"(?m)^(Attributes|Skills|Advantages).*", lambda line: line[0].upper(), text),
    "curly quotes": lambda text: text.replace("'", "’"),
}


async def test_a_file_comes_back_whole_however_it_was_saved(table):
    (ada,) = await table.gather(1)
    await ada("character create", name="Grace", kind="Companion", build=MAUD)
    await ada("character edit", description="Calm (mostly); a nurse.", portrait="https://example.org/a.png?b=1")
    await ada("character award", character="Grace", points=3)
    await ada("item create", name="Mother's Portrait", stats="Insight 2")
    await ada("item give", item="Mother’s Portrait", character="Grace")
    await ada("item take", item="Bulletproof Vest")
    exported = (await (await ada("character export")).file()).decode()
    for how, resave in RESAVINGS.items():
        saved = await ada("character create", name=how, kind="Companion", file=("a.txt", resave(exported).encode()))
        assert "is saved" in saved
        assert (await (await ada("character export")).file()).decode() == exported.replace("# Grace", f"# {how}")


@pytest.mark.parametrize("title", ["Wings", "# Wings", "Name: Wings"])
async def test_a_name_is_not_taken_for_part_of_the_build(table, title):
    (ada,) = await table.gather(1)
    saved = await ada("character create", name="Wings", kind="Companion", build=f"{title}\n{FOCUSES}")
    assert "0 of 40 Character Points" in saved
    assert "is saved" in saved


async def test_a_file_that_cannot_be_read_is_refused_with_the_cause(table):
    (ada,) = await table.gather(1)
    for content, cause in (
        (MAUD.encode("utf-16"), "not UTF-8 text"),
        (MAUD.encode("utf-16-le"), "not UTF-8 text"),
        ("Knife (Épée)".encode("cp1252"), "not UTF-8 text"),
        (b"\n" * 64_001, "64,001 bytes, and the limit is 64,000"),
        (b" \r\n", "empty"),
    ):
        assert (await ada("character create", name="Maud", kind="Companion", file=("a.txt", content))).refuses(cause)
    assert "Nobody has a character yet" in await ada("character list")
