"""Don’t Turn Your Back."""
