"""The scene journal: its page, its composer and its editor."""
