"""What a walking player types, by the name of the option or box. Any other gets a line of `ANY`."""

import io

from PIL import Image

from tests import builds

ANY = ["Hush", "The ferryman", "Lagoon", "Guard", "Maud", "3", "none", "a, b; c", "Ünder *the* `sea`"]
AWKWARD = ["<@1> <#1> <t:1> @everyone", "|| a|b ||", "\x02p1:Ben\x03", "🜲" * 40, "_" * 99, "\u200b", "-1", "9" * 30]
DICE = ["1d20+5", "4d6kh3", "2d6 # sneak", "1d20 adv", "bow", "2d6r<=2", "1d20; 1d8", "3x 1d6"]
BUILDS = {
    "TITAS": [builds.MAUD, builds.GUARD, builds.SEER, "Spirit 5, Bluff 6", "Persuation 5", "Evasive (3)"],
    "Target 20": ["Level 2", "Hit Dice 2d6, Toughness 2", "Level 3, Item (Slug Pistol)", "Grase 2"],
}
BY_NAME = {
    "dice": DICE,
    "amount": ["0", "1", "2", "3", "9", "2d6", "1d4+1"],
    "damage": ["2", "1d6", "2d6"],
    "wage": ["0", "4", "5"],
    "aspects": ["The Duke 5", "Guard 4, The Rebels 4", "Duke: 5 points"],
    "stats": ["Longsword, Burning", "Physical 4", "Zone 2d6", "Shields 2"],
    "defaults": ["Toughness 3, Needs (methane)"],
    "supplies": ["oxygen", "nothing"],
    "threats": ["cold"],
    "year": ["1881", "44 BC"],
}


def _picture():
    file = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(file, "PNG")
    return file.getvalue()


FILES = [("portrait.png", _picture()), ("build.txt", builds.MAUD.encode()), ("broken.jpg", b"\xff\xd8 no")]


def text_for(name, ruleset, random):
    if random.random() < 0.06:
        return random.choice(AWKWARD)
    return random.choice(BUILDS[ruleset] if name == "build" else BY_NAME.get(name, ANY))
