"""The book's dialog, and its pages as they will print."""
