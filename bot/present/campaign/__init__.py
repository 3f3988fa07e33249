"""Campaigns, their players, and undo, as messages."""
