"""Scenes, game time and speech, and the story and journal that they make."""
