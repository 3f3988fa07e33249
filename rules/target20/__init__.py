"""Target 20, the d20 ruleset. `game.py` lists what the bot calls."""
