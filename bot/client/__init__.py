"""Discord itself: receiving interactions, and getting replies and cards to their audience."""
