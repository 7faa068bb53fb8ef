"""Widgets and their theme. None of them knows of a story."""
