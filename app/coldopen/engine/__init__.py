"""The types that every game is written in."""
