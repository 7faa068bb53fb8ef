"""Exporting from the app: the PDF writer, and the dialog."""
