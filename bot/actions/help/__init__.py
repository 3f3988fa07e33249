"""/help: each player's own seat at the table, from which the whole game can be played."""
