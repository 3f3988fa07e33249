"""What only Target 20 has."""
