"""One function for each thing a player does: authorise, load, apply a rule, save and journal."""
