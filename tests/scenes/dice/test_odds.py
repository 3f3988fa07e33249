"""/odds, through its worker process."""

import io

from PIL import Image


async def test_odds_give_the_mean_range_chance_and_a_chart(table):
    answer = await table.players[0]("odds", dice="2d6", target=7)
    assert "At most 7: 58.33%\nAt least 7: 58.33%\nMean 7 · from 2 to 12" in answer  # 21 of 36
    chart = Image.open(io.BytesIO(await answer.file()))
    assert chart.mode == "RGB", "an opaque chart reads the same in either theme"
    await table.players[0]("odds", dice="1d20<=9; 1d6")
    assert "Chance: 45%\nMean 10.5 · from 1 to 20" in await table.players[0].press("1d20 <= 9")


async def test_an_explosion_states_its_cut_off_and_only_a_certainty_is_100(table):
    answer = await table.players[0]("odds", dice="20d6!", target=21)
    assert "over 99.99%" in answer
    assert "cut off" in answer


async def test_what_is_too_costly_or_malformed_is_refused_with_the_reason(table, monkeypatch):
    ada = table.players[0]
    assert (await ada("odds", dice="100d100")).refuses("too")
    assert (await ada("odds", dice="2d")).refuses("^")
    monkeypatch.setattr(table.env.bot.calculators, "seconds", 0.01)
    assert (await ada("odds", dice="3d6")).refuses("seconds. Try fewer")
