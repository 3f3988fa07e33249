"""A newcomer's first minutes, in a real browser at phone width."""

import re

import pytest

from tests import browser


@pytest.mark.skipif(browser.CHROMIUM is None, reason="Chromium is not on PATH")
def test_a_newcomer_follows_the_welcome():
    with browser.demo() as screen:
        screen.press("Help")
        browser.hit_the_guard(screen)
        assert re.search(r"Major \d+%", screen.text)
        screen.press("Cosmetic")
        assert "2 of 4" in screen.text

        screen.be("Dev")
        browser.open_the_episode(screen)
        assert "3 of 4" in screen.text
        screen.press("Help")
        screen.press("End the game session")
        assert "It took place in Saltby Green, 1752" in screen.text
        assert "4 of 4" in screen.text

        screen.press("Open the auction")
        for player, amount in (("Dev", 13), ("Cleo", 1), ("Ben", 2), ("Ada", 17)):
            if player != "Dev":
                screen.be(player)
            screen.press("Bid")
            screen.fill(amount=amount)
        assert "Ada is first and pays 17" in screen.text
        assert screen.text.count("That is the tour") == 1
        assert "You bid 13" not in screen.text
        assert "Nothing casts a shadow" in screen.text
        assert "Ticket 88" not in screen.text  # the scene's secret
