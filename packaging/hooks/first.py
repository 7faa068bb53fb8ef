"""Runs before PyInstaller's own start-up imports. launcher.py turns the collector back on."""

import gc

gc.disable()
