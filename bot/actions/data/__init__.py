"""Export, import, erasure and restoring."""
