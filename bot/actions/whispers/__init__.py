"""Secrets that wait behind a Read button."""
