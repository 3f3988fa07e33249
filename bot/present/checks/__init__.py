"""Checks, and calls for them, as messages."""
