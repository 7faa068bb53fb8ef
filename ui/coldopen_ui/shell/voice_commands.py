"""The menu, the keys and the strip of the open story's voice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QMenu

from coldopen.words import count
from coldopen_ui.shell.workspace import Workspace
from coldopen_ui.widgets.basic import column, discard
from coldopen_ui.widgets.dialogs import ask, reporting_errors, tell
from coldopen_ui.widgets.shortcuts import Shortcut

if TYPE_CHECKING:
    from coldopen_ui.voice.control import VoiceControl
    from coldopen_ui.voice.strip import VoiceStrip

# macOS reports no release of a letter while Command is down, so the modifier's ends it too.
_TALK_KEYS = (Qt.Key.Key_F10, Qt.Key.Key_T, Qt.Key.Key_Control)


class VoiceCommands(QObject):
    def __init__(self, window: Workspace, menu: QMenu) -> None:
        super().__init__(window)
        self.strip: VoiceStrip | None = None
        self.strip_place: QBoxLayout = column(gap=0)
        self._window = window
        self._control: VoiceControl | None = None
        self.switch, self.hold = menu.addAction(""), QAction("Hold to talk", window)
        self.hands_free = menu.addAction("Listen, hands free")
        self.latch = menu.addAction("Latch the talk button")
        self.discard = menu.addAction("Discard the recordings…")
        for action, job, *keys in (
            (self.switch, self._switch, "Ctrl+Shift+L"),
            (self.hold, self._hold, *Shortcut.TALK.keys),
            (self.hands_free, self._listen),
            (self.latch, self._latch, "Ctrl+Shift+T"),
            (self.discard, self._discard),
        ):
            action.setShortcuts([QKeySequence(key) for key in keys])
            action.setAutoRepeat(False)
            action.triggered.connect(job)
            window.addAction(action)
        self.hands_free.setCheckable(True)
        self.latch.setCheckable(True)
        window.changed.connect(self._refresh)

    def switch_on(self) -> None:
        """It asks once each time that a story is opened."""
        if self._control and self._control.agreed != "off":
            self._control.switch(self._control.agreed)
        else:
            self._ask()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On the application while the key is down, since a menu may take the keyboard."""
        came_up = event.type() == QEvent.Type.KeyRelease and watched.isWidgetType()
        gone = event.type() == QEvent.Type.WindowDeactivate and watched is self._window
        if gone or (came_up and isinstance(event, QKeyEvent) and event.key() in _TALK_KEYS):
            self._watch_keys(False)
            if self._control and not self._control.status.latched:
                self._control.stop_talking()
        return False

    def _watch_keys(self, on: bool) -> None:
        if app := QCoreApplication.instance():
            (app.installEventFilter if on else app.removeEventFilter)(self)

    def _refresh(self) -> None:
        window = self._window
        control = window.play.voice if window.play else None
        if control is not self._control:
            self._attach(control)
        on = bool(control and control.status.mode != "off")
        playing = bool(window.controller and not window.controller.paused and not window.replay)
        self.switch.setText("Switch voice off" if on else "Switch voice on…")
        self.switch.setEnabled(on or playing)
        self.hold.setEnabled(playing)
        self.latch.setEnabled(on and playing)
        self.hands_free.setEnabled(on)
        self.discard.setEnabled(bool(control))
        self.latch.setChecked(bool(control and control.status.latched))
        self.hands_free.setChecked(bool(control and control.status.mode == "listen"))
        if control and not self.strip and (on or control.status.message or control.status.waiting):
            from coldopen_ui.voice.strip import VoiceStrip

            self.strip = VoiceStrip(control, self.switch_on)
            self.strip_place.addWidget(self.strip)
            self.strip.catch_up()

    def _attach(self, control: VoiceControl | None) -> None:
        if self.strip:
            discard(self.strip)
        self._control, self.strip = control, None
        if control:
            control.changed.connect(self._refresh)

    def _switch(self) -> None:
        if self._control and self._control.status.mode != "off":
            self._control.switch("off")
        else:
            self.switch_on()

    def _hold(self) -> None:
        """With voice off the key only asks, since a slip must not open the microphone."""
        control = self._control
        if control and control.status.mode != "off":
            control.talk()
            self._watch_keys(True)
        else:
            self._ask()

    def _ask(self) -> None:
        from coldopen_ui.voice.consent import ask_for_voice

        if self._control:
            ask_for_voice(self._window, self._control, self._window.settings)

    def _latch(self) -> None:
        if self._control:
            self._control.toggle_latch()
        self._refresh()

    def _listen(self) -> None:
        if self._control:
            self._control.switch("listen" if self.hands_free.isChecked() else "hold")

    def _discard(self) -> None:
        window, control = self._window, self._control
        assert window.controller and control

        def discard_them() -> None:
            with reporting_errors(window, "Not every recording was deleted"):
                control.discard_recordings()

        if kept := len(window.controller.service.heard.recordings()):
            text = "Words that have been written down stay. Any that have not are lost."
            choices = {"Discard them": discard_them}
            ask(window, f"Discard {count(kept, 'recording')}?", text, choices, danger=True)
        else:
            tell(window, "There are no recordings", "None is being kept for this story.")
