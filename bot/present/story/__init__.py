"""Scenes and the journal, as messages."""
