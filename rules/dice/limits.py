"""How big a roll may be."""

LONGEST_TEXT = 500
DEEPEST_NESTING = 20
MOST_DICE = 10_000
MOST_SIDES = 1_000_000
MOST_REPEATS = 50
LARGEST_NUMBER = 10**9
LARGEST_VALUE = 10**15  # so that the totals of every repeat fit in one reply
