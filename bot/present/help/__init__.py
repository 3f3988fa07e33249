"""/help and its forms, as messages."""
