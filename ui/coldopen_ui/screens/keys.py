"""The sheet of keys. docs/game-night.md prints it, and a test keeps the two alike."""

from coldopen_ui.widgets.shortcuts import GO_ON, Shortcut, chord, peek_key


def key_sheet() -> list[tuple[str, str]]:
    """Keys as this system has them, and what they do."""
    sheet: list[tuple[str | Shortcut, str]] = [
        ("Any words", "Go into the box, and never make a move"),
        ("Enter", "Add them to the journal. With Shift, start a new line"),
        (GO_ON, "Make the gold move, or send a form"),
        ("Ctrl+1 to 0", "Make the move that shows this key"),
        ("qh, 10s", "Enter a real card: its rank, then its suit"),
        (
            "Tab, Shift+Tab",
            "Go to the moves, or to the table. Arrows go round it, and Enter presses",
        ),
        ("Up, Down, PgUp, PgDn", "Look through The Hangover’s timeline, while the box is empty"),
        ("Esc", "Skip the motion, or leave a form or the curtain"),
        ("Ctrl+Z", "Undo. With Shift, redo"),
        (Shortcut.PEEK, "Hold to peek, for the player named beside the box"),
        (peek_key("1 to 0"), "Hold to peek, for the first to the tenth player"),
        (Shortcut.PAUSE, "Pause, for anyone"),
        (Shortcut.TALK, "Hold to talk in place of typing"),
        (Shortcut.DISPLAY, "Open or close the table display"),
        (Shortcut.RULES, "The rules for this step"),
    ]
    return [(k.in_full if isinstance(k, Shortcut) else chord(k), does) for k, does in sheet]
