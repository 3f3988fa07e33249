"""Results into messages, and whether each is public or private."""
