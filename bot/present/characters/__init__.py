"""Making characters, their sheets and their items, as messages."""
