"""Weapons, armour, tools and clues: inventing them, handing them over and using them."""
