"""Slash commands and buttons. Each names one action and one presenter."""
