"""The story file, its backups and the library of stories. None of it needs pydantic."""
