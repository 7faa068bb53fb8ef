"""Ask before a story is closed, if closing it would lose play or words."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from coldopen_ui.widgets.dialogs import ask

if TYPE_CHECKING:
    from coldopen.service import StoryService


def is_safe_to_close(service: StoryService) -> bool:
    """The file is looked at afresh: another program may have swapped it since the last write."""
    return service.flush() and service.is_saved


def ask_before_closing(
    window: QWidget,
    service: StoryService,
    *,
    save_elsewhere: Callable[[], None],
    leave: Callable[[], None],
    stay: Callable[[], None],
) -> None:
    def save_and_leave() -> None:
        save_elsewhere()
        (leave if is_safe_to_close(service) else stay)()

    if service.is_saved:
        heading, why = "Leave, and lose those words?", "What is typed could not be saved."
    else:
        heading = "This story is no longer saved"
        why = (
            f"{service.story.path.name} has gone, or another program has changed it. "
            "Save the story somewhere else to be sure of keeping all that you have played."
        )
    choices = {"Save it somewhere else…": save_and_leave, "Leave anyway": leave}
    ask(window, heading, why, choices).rejected.connect(stay)
