"""Every example in docs/characters.md works as it says."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[3] / "docs" / "characters.md").read_text("utf-8")


@pytest.mark.parametrize(("ruleset", "fence"), [("TITAS", "titas"), ("Target 20", "target20")])
async def test_the_examples(table, ruleset, fence):
    ada, ben = await table.gather(2, ruleset)
    builds = re.findall(rf"```{fence}\n(.*?)```", MANUAL, re.DOTALL)
    items = re.findall(rf"^\| {ruleset} \| `(.*)` \| (.*) \|$", MANUAL, re.MULTILINE)
    assert builds
    assert items
    for number, build in enumerate(builds):
        assert "is saved" in await ben("character create", name=f"Pip {number}", kind="Companion", build=build)
    for number, (stats, _) in enumerate(items):
        await ada("item create", name=f"Thing {number}", stats=stats)
        await ada("item give", item=f"Thing {number}", character="Pip 0")
    explained = (await ben.press("Explain", on=await ben("sheet", character="Pip 0"))).text.splitlines()
    for number, (_, meaning) in enumerate(items):
        assert f"Thing {number}: {meaning}" in explained
