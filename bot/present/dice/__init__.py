"""Rolls, macros and secret rolls, as messages."""
