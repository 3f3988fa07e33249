"""Everyday words, which belong to no ruleset: numbers, and the headings and fillers of build text."""

NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen",
)  # fmt: skip
TOTALS = {"cost", "points", "total"}
HEADINGS = TOTALS | {
    "advantage", "advantages", "armor", "armour", "aspect", "aspects", "attribute", "attributes", "body", "build",
    "character", "charactersheet", "contest", "defences", "defenses", "equipment", "foci", "focus", "focuses", "gear",
    "inplay", "items", "kind", "saves", "savingthrows", "skill", "skills", "stats", "virtue", "virtues", "weapon",
    "weapons", "xenobiology", "xenobiologyaspects",
    *(f"{attribute}focus{plural}" for attribute in ("sinew", "legerity", "reason", "spirit") for plural in ("", "es")),
}  # fmt: skip
# Words that mean nothing in a build, unless a ruleset has a name that is spelt the same.
PASSED_OVER = HEADINGS | {
    "a", "an", "and", "companion", "none", "npc", "rank", "ranks", "the", "traveler", "traveller", "value", "with",
}  # fmt: skip
GIVING_UP = {"delete", "drop", "give up", "lose", "no", "no more", "not", "remove", "without"}
NUMERALS = {
    word: str(number)
    for words in (NUMBER_WORDS[1:11], ("i", "ii", "iii", "iv", "v", "vi", "vii"))
    for number, word in enumerate(words, 1)
}
