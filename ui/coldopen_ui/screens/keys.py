"""The sheet of keys. docs/game-night.md prints it, and a test keeps the two alike."""

from coldopen_ui.widgets.shortcuts import Shortcut, chord

_SHEET: tuple[tuple[str | Shortcut, str], ...] = (
    ("1 to 9, letters", "Make the move that shows this key"),
    ("Enter", "Make the gold move, or confirm a form"),
    ("Shift+letter", "Open the form of a one-click move"),
    ("qh, 10s", "Enter a real card: its rank, then its suit"),
    ("Backspace", "Take back the last real card"),
    ("Esc", "Skip the motion, or leave a box, form or curtain"),
    ("Tab, arrows", "Go round the buttons, and the things on the table"),
    ("Up, Down, the wheel", "Look through The Hangover’s timeline. Esc comes back"),
    ("PgUp, PgDn, Home, End", "The same by scenes, or to either end"),
    (Shortcut.NEXT_AREA, "Go between the moves, the table and the journal"),
    (Shortcut.PEEK, "Hold to peek, for the player named on the bar"),
    ("Ctrl+1 to 0", "Hold to peek, for the first to the tenth player"),
    ("Ctrl+Z", "Undo"),
    ("Ctrl+Shift+Z", "Redo"),
    ("Ctrl+Shift+R", "Previously…: the story so far"),
    (Shortcut.PAUSE, "Pause, for anyone"),
    (Shortcut.MUTE, "Mute the sound, or bring it back"),
    (Shortcut.WRITE, "Write in the journal"),
    ("Ctrl+Enter", "Add it to the journal"),
    ("Ctrl+Shift+L", "Switch voice on or off"),
    (Shortcut.TALK, "Hold to talk in place of typing"),
    ("Ctrl+Shift+T", "Start or stop talking, without holding"),
    ("Ctrl+L", "Make the next player the speaker"),
    (Shortcut.IDEA, "Offer the speaker an idea"),
    ("Ctrl+F", "Edit or search the journal"),
    ("Ctrl+R", "Check what was heard, and add missing words"),
    ("then K, M, P", "Keep it, mend its words, play it back"),
    ("then S, J", "Give it to the next speaker, join it to the last"),
    ("then D, B", "Drop it, bring it back"),
    ("Ctrl+E", "Export the case file"),
    (Shortcut.RULES, "The rules for this step"),
    (Shortcut.POKER_HANDS, "Poker hands"),
    (Shortcut.DISPLAY, "Open or close the table display"),
    (Shortcut.BLANK, "Blank the table display"),
    ("Ctrl+K", "This sheet"),
)


def key_sheet() -> list[tuple[str, str]]:
    """Keys as this system has them, and what they do."""
    return [(k.in_full if isinstance(k, Shortcut) else chord(k), does) for k, does in _SHEET]
