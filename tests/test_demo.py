"""A newcomer's first minutes, in a real browser at phone width."""

import pytest

from tests import browser


@pytest.mark.skipif(browser.CHROMIUM is None, reason="Chromium is not on PATH")
def test_a_newcomer_rolls_opens_a_sheet_shoots_and_wins_an_auction():
    with browser.demo() as screen:
        screen.type("roll", dice="3d1+4")
        assert "3d1 (1, 1, 1) + 4" in screen.text
        screen.type("sheet")
        assert "Revolver" in screen.text
        browser.hit_the_guard(screen)
        screen.press("Major")
        assert "a Major Wound" in screen.text

        screen.be("Dev")
        screen.type("session end")
        screen.press("Open the auction")
        for player, amount in (("Dev", 13), ("Cleo", 1), ("Ben", 2), ("Ada", 17)):
            if player != "Dev":
                screen.be(player)
            screen.press("Bid")
            screen.submit(str(amount))
        assert "Ada is first and pays 17" in screen.text
        assert "You bid 13" not in screen.text
