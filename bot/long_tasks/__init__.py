"""Work that takes several transactions, with other tables' play in between."""
