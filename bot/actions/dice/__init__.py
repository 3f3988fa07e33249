"""Rolls, macros and secret rolls."""
