"""Attacks and the turn tracker, as messages."""
