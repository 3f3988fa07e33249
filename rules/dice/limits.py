"""How big a roll may be. Together these keep any roll to a few milliseconds."""

LONGEST_TEXT = 500
DEEPEST_NESTING = 20
MOST_DICE = 10_000
MOST_SIDES = 1_000_000
MOST_ROLLS = 10  # parted by semicolons
MOST_MACROS_USED = 10
MOST_REPEATS = 50
MOST_PARTS = 2_000  # numbers, words and signs, counting repeats
MOST_STEPS = 20_000  # of modifiers: see `rolling`
LARGEST_NUMBER = 10**9
LARGEST_VALUE = 10**15  # so that the totals of every repeat fit in one reply
