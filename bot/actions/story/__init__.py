"""Scenes and the journal."""
