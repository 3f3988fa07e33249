"""Scenes, speech, the story and the journal, as messages."""
