"""The open story, as Qt signals and timers."""
