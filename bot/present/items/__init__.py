"""Items, as messages. Most are told by their journal lines alone."""
