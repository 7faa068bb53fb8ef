"""Sound for the one table that the room is watching: the display's, or else the laptop's."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING
from weakref import WeakSet

from PySide6.QtCore import QObject

from coldopen_ui.shell.workspace import Workspace

# The rest is imported with the first table, so that the start screen is up sooner.
if TYPE_CHECKING:
    from coldopen.speech.loudspeaker import Loudspeaker
    from coldopen_ui.display.titles import Shot
    from coldopen_ui.display.window import DisplayWindow
    from coldopen_ui.table.scene import Sprites
    from coldopen_ui.table.view import TableView

_THEME, _FADE, _THEME_PATIENCE, _PATIENCE = "theme", 0.5, 3, 0.5


class Sounds(QObject):
    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window, self._settings = window, window.settings
        self._known: WeakSet[QObject] = WeakSet()
        self._volume = window.settings.now.volume
        self._open = False
        self._shot: Shot | None = None
        window.changed.connect(self._catch_up)
        window.settings.changed.connect(self._catch_up)
        window.settings.changed.connect(self._try_the_volume)

    @cached_property
    def loudspeaker(self) -> Loudspeaker:
        from coldopen.speech.loudspeaker import Loudspeaker

        return Loudspeaker()

    def close(self) -> None:
        if self._open:
            self._open = False
            self.loudspeaker.close()

    @property
    def _audible(self) -> bool:
        controller = self._window.controller
        return self._open and not (controller and controller.paused)

    @property
    def _displays(self) -> list[DisplayWindow]:
        return self._window.display.windows if self._window.display else []

    @property
    def _display(self) -> DisplayWindow | None:
        return next((window for window in self._displays if window.shows_the_story), None)

    @property
    def _watched(self) -> TableView | None:
        screen = self._display or self._window.replay or self._window.play
        return screen.table if screen else None

    def _catch_up(self) -> None:
        screens, now = (self._window.play, self._window.replay), self._settings.now
        for table in (screen.table for screen in (*screens, *self._displays) if screen):
            if table not in self._known:
                self._known.add(table)
                table.presented.connect(self._presented)
                table.pieces.rested.connect(partial(self._rested, id(table)))
        if (controller := self._window.controller) and controller not in self._known:
            self._known.add(controller)
            controller.pausing.connect(self._silence)
        if not any(screens) or now.muted or not now.volume:
            self.close()
        elif not self._open:
            self._open = True
            self.loudspeaker.open()
        if not self._audible:  # a story may open paused
            self._silence()
        self._follow_the_titles()

    def _silence(self) -> None:
        if self._open:
            self.loudspeaker.silence()

    def _follow_the_titles(self) -> None:
        """The theme runs on from shot to shot. A moment's sound is its own."""
        display, before = self._display, self._shot
        self._shot = shot = display.shots[0] if display and display.shots else None
        old, new = (each.sound if each else "" for each in (before, shot))
        if not self._audible or shot is before or old == new == _THEME:
            return
        if old:
            self.loudspeaker.fade(old, _FADE)
        if new:
            from coldopen.speech.loudspeaker import Sound

            patience = _THEME_PATIENCE if new == _THEME else _PATIENCE
            self.loudspeaker.play([Sound(new, patience=patience)], self._volume)

    def _presented(self, table: TableView, before: Sprites | None) -> None:
        from coldopen_ui.table import motion, sounds

        self._follow_the_titles()
        titles = self._shot and not self._shot.on_the_table
        if before is not None and table is self._watched and self._audible and not titles:
            heard = sounds.sounds_of(motion.plan(before, table.canvas.sprites))
            heard = heard if table.pieces.moving else sounds.at_once(heard)
            self.loudspeaker.play(heard, self._volume)

    def _rested(self, table: int) -> None:
        if self._audible and table == id(self._watched):
            self.loudspeaker.cancel()

    def _try_the_volume(self) -> None:
        before, self._volume = self._volume, self._settings.now.volume
        if self._audible and self._volume != before:
            from coldopen.speech.loudspeaker import Sound

            self.loudspeaker.play([Sound("chip")], self._volume)
