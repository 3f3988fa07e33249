"""Roles, the auction and Spotlight Points. It works with any ruleset."""
