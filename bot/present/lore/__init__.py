"""Lore pages and their forms."""
