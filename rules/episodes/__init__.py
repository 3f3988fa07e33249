"""Episodes that are ready to run."""
