"""Checks, and calls for them."""
