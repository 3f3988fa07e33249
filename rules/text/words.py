"""The everyday words of build text, which belong to no ruleset: headings, fillers and numbers."""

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
    for words in ("one two three four five six seven eight nine ten", "i ii iii iv v vi vii")
    for number, word in enumerate(words.split(), 1)
}
