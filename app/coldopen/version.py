"""The app's own version. A story file's format is counted apart, in storage/schema.py."""

VERSION = "0.3.0"
