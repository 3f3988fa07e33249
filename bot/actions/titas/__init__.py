"""What only TITAS has."""
