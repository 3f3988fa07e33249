"""Campaigns, their players, and undo."""
