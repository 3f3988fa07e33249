"""Making characters, their sheets and their life stories."""
