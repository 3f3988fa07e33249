"""What /rules shows: `topics` holds the books' headings, `entries` their catalogues, and `search` finds either."""
