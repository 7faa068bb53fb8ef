"""The projected window, and the choice of screens."""
