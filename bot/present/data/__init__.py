"""Export, import, erasure and restoring, as messages."""
