"""Draws any board, whether a story or the workshop is behind it."""
