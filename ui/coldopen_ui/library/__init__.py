"""The library of stories on the start screen. It loads no rules until a story is opened."""
