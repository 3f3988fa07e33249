"""Lore: pages with two sides, their pictures, and episodes that are ready to run."""
