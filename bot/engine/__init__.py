"""What every action stands on: the stored state, the table, and who may see and do what."""
