"""The case file: one document, and a writer for each format."""
