"""The rules, as messages."""
