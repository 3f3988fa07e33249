"""Travelling In Time And Space. `game.py` lists what the bot calls; the book's figures are in `data/`."""
