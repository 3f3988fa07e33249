"""The builder, sheets and portraits, as messages."""
