"""Reading what people type: names, and build text.

Build text goes through `copied` (a sheet), `details` (titles, description and portrait), `tokens` and `vocabulary`,
and a ruleset then makes picks of its entries. `stats` reads an item's.
"""
