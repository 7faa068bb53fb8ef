"""The Hangover’s table."""
