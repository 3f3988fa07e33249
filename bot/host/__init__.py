"""The `titas` command: running the bot, and looking after its database."""
