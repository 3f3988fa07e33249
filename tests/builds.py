"""The characters of the worked examples, as build text."""

MAUD = (
    "Sinew 2, Legerity 4, Reason 3, Spirit 2, Stamina, Grace, Smarts, Charisma, Ranged Combat 5, Craft (Medicine) 7, "
    "Tenacious Normality, Souvenir 2, Ballistic Handgun, Bulletproof Vest, Weapon Proficiency (Ballistic Handgun)"
)
SEER = (
    "Sinew 2, Legerity 3, Reason 4, Spirit 6, Stamina, Grace, Brilliance, Intuition, Psychic Potential 6, Insight 7, "
    "Perception 5"
)
GUARD = (
    "Sinew 3, Legerity 4, Reason 1, Spirit 2, Strength, Dexterity, Smarts, Intuition, Ranged Combat 3, Close Combat 4, "
    "Ballistic Handgun, Longsword, Chainmail Armour, Weapon Proficiency (Ballistic Guns)"
)
SKRIT = (
    "Sinew 4, Legerity 3, Reason 1, Spirit 1, Strength, Grace, Smarts, Intuition, Close Combat 6, Xenobiology 4, "
    "Scaled Hide 2, Tough Hide, Tooth and Claw, Minor Venom (Sinew) 2, Rough and Tumble, Evasive"
)
FOCUSES = "Stamina, Grace, Smarts, Charisma"
