"""Text: reading the names and builds that people type, and wording lists and numbers.

Build text goes through `copied` (a sheet), `details` (titles, description and portrait), `tokens` and `vocabulary`,
and a ruleset then makes picks of its entries. `stats` reads an item's.
"""
