"""Agent Down's table."""
