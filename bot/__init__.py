"""The program: command line, Discord client, store, actions and presenters."""
