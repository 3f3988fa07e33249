"""The rules in our own words, for /rules and the manual."""
