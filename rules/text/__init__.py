"""Reading what people type: names, and build text."""
