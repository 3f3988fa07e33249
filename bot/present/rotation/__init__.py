"""Game sessions, the auction, roles and Spotlight Points, as messages."""
