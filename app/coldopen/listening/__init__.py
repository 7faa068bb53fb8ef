"""When to listen, to whom, and where their words go. It joins `speech` to the service."""
