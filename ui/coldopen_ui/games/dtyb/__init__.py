"""The table of Don’t Turn Your Back."""
