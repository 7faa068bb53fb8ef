"""The main window's screens, and the dialogs that they open."""
