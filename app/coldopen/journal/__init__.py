"""The journal: its steps and entries, and the scenes that one viewer reads."""
