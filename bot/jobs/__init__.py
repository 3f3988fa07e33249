"""Work done in another process, so that it holds up no other table."""
