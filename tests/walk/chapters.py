"""Stretches of ordinary play, which lead a walk where chance alone seldom goes. Random moves come between their lines.

A line is who moves, what they do and its options. It may well be refused by the time that it is made.
"""

WORLD, ANYONE, ASKED = "the World", "anyone", "whoever was last pinged"
BEN, CLEO, DEV = 1, 2, 3
ANSWER = (ASKED, "press", {})  # a control of the latest message that has one
UNDO = [(WORLD, "undo", {}), (WORLD, "press", {}), (CLEO, "press", {}), (WORLD, "undo", {}), (WORLD, "press", {})]

_FIGHT = [
    (WORLD, "combat start", {}),
    (WORLD, "combat add", {"character": "Guard", "count": 2}),
    (CLEO, "attack", {"target": "Guard", "bonus": 30}),
    *[ANSWER] * 2,
    (WORLD, "attack", {"target": "Skrit", "character": "Guard", "bonus": 30}),
    ANSWER,
    (WORLD, "combat next", {}),
    *UNDO,
]
_WOUNDS = [
    (WORLD, "call", {"using": "Sinew", "difficulty": 60, "wound": "Grievous"}),
    *[ANSWER] * 2,
    (WORLD, "wound give", {"character": "Skrit", "level": "Fatal"}),
    (WORLD, "scene time", {"minutes": 20}),
    (ANYONE, "wound treat", {"character": "Skrit"}),
    (WORLD, "wound care", {"character": "Skrit"}),
]
_EXPOSURE = [
    (WORLD, "scene set", {"environment": "Vacuum"}),
    (WORLD, "scene time", {"minutes": 30}),
    (WORLD, "press", {}),
    *[(WORLD, "combat next", {})] * 5,
    (WORLD, "combat back", {}),
    (WORLD, "scene set", {"environment": "Habitable"}),
    (WORLD, "combat end", {}),
    (WORLD, "scene time", {"hours": 8}),
    (WORLD, "rest", {}),
]
_ROTATION = [
    (WORLD, "session end", {}),
    (ANYONE, "rotation start", {}),
    *((player, "bid", {"amount": player}) for player in (BEN, CLEO, DEV, 0)),
    *((player, "bid", {"amount": 1, "standing": True}) for player in (0, BEN)),
    (ANYONE, "wait", {}),
    (ASKED, "role", {"role": "The World"}),
    (WORLD, "aspect advertise", {"aspects": "Guard 4"}),
    *[ANSWER] * 3,
    (ANYONE, "wait", {}),
    (WORLD, "session start", {}),
]
_LORE = [
    (WORLD, "lore add", {"name": "Lagoon", "text": "Still water.", "secret": "It is deep."}),
    (WORLD, "scene set", {"environment": "Lagoon"}),
    (WORLD, "press", {}),
    (WORLD, "call", {"using": "Reason"}),
    (WORLD, "lore show", {"name": "Lagoon"}),
    *[(WORLD, "press", {})] * 2,
]
_PARTING = [
    (CLEO, "character delete", {"character": "Maud"}),
    (CLEO, "press", {}),
    (CLEO, "character pregen", {}),
    (DEV, "privacy erase", {}),
    (DEV, "press", {}),
    (DEV, "campaign join", {}),
]
CHAPTERS = {
    "TITAS": [_FIGHT + _WOUNDS, _ROTATION, _LORE + _PARTING],
    "Target 20": [_FIGHT + _EXPOSURE, _ROTATION, _LORE + _PARTING],
}
