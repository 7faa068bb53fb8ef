"""The menu, the keys and the strip of voice."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QBoxLayout, QFileDialog, QMenu, QWidget

from coldopen.words import count
from coldopen_ui.shell.workspace import Workspace
from coldopen_ui.widgets.basic import column, discard
from coldopen_ui.widgets.dialogs import EVERYWHERE, ask, reporting_errors, tell
from coldopen_ui.widgets.shortcuts import Shortcut

if TYPE_CHECKING:
    from coldopen.listening.listener import Mode
    from coldopen_ui.voice.control import VoiceControl
    from coldopen_ui.voice.no_story import BoxVoice
    from coldopen_ui.voice.strip import VoiceStrip

# macOS reports no release of a letter while Command is down, so the modifier's ends it too.
_TALK_KEYS = (Qt.Key.Key_F10, Qt.Key.Key_T, Qt.Key.Key_Control)


class VoiceCommands(QObject):
    listening_changed = Signal()

    def __init__(self, window: Workspace, menu: QMenu) -> None:
        super().__init__(window)
        self.strip: VoiceStrip | None = None
        self.strip_place: QBoxLayout = column(gap=0)
        self.listening = False
        self._window = window
        self._control: VoiceControl | None = None
        self._no_story: BoxVoice | None = None
        self.switch, self.hold = menu.addAction(""), menu.addAction("Hold to talk")
        self.voices = menu.addAction("Voices…")
        self.recording = menu.addAction("")
        self.discard = menu.addAction("Discard the recordings…")
        for action, job, *keys in (
            (self.switch, self._switch, "Ctrl+Shift+L"),
            (self.hold, self._hold, *Shortcut.TALK.keys),
            (self.voices, self._show_voices),
            (self.recording, self._choose_or_stop),
            (self.discard, self._discard),
        ):
            action.setShortcuts([QKeySequence(key) for key in keys])
            action.setAutoRepeat(False)
            action.triggered.connect(job)
            window.addAction(action)
        self.hold.setProperty(EVERYWHERE, True)
        window.changed.connect(self._refresh)
        menu.aboutToShow.connect(lambda: self.discard.setVisible(bool(self._recordings())))

    @property
    def _voice(self) -> VoiceControl | BoxVoice | None:
        return self._control or self._no_story

    def switch_on(self) -> None:
        """As the table last had it."""
        held = self._voice and self._voice.agreed == "hold"
        self._switch_to("hold" if held else "listen")

    def read(self, files: Sequence[Path]) -> None:
        if self._control and not self._window.replay:
            self._ask("listen", files)
        else:
            tell(
                self._window, "Open a story first", "What is said in a recording joins its journal."
            )

    def _choose_or_stop(self) -> None:
        if self._control and self._control.status.reading:
            self._control.stop_reading()
        elif names := QFileDialog.getOpenFileNames(self._window, "Choose a recording or a video")[
            0
        ]:
            self.read([Path(name) for name in names])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On the application while the key is down, since a menu may take the keyboard."""
        came_up = event.type() == QEvent.Type.KeyRelease and watched.isWidgetType()
        gone = event.type() == QEvent.Type.WindowDeactivate
        if gone or (came_up and isinstance(event, QKeyEvent) and event.key() in _TALK_KEYS):
            self._watch_keys(False)
            if self._voice:
                self._voice.let_go()
        return False

    def _watch_keys(self, on: bool) -> None:
        if app := QCoreApplication.instance():
            (app.installEventFilter if on else app.removeEventFilter)(self)

    def _refresh(self) -> None:
        window = self._window
        control = window.play.voice if window.play else None
        if control is not self._control:
            self._attach(control)
        voice = self._voice
        on = bool(voice and voice.status.mode != "off")
        playing = bool(window.controller and not window.controller.paused and not window.replay)
        self.switch.setText("Switch voice off" if on else "Listen…")
        self.switch.setEnabled(on or playing)
        self.hold.setEnabled(playing or not (control or window.replay))
        reading = bool(control and control.status.reading)
        self.recording.setText(
            "Stop writing down the recording" if reading else "Write down a recording…"
        )
        self.recording.setEnabled(reading or playing)
        if self.listening != bool(control and control.status.mode == "listen"):
            self.listening = not self.listening
            self.listening_changed.emit()
        news = voice and (on or reading or voice.status.message or voice.status.waiting)
        if voice and news and not self.strip:
            from coldopen_ui.voice.strip import VoiceStrip

            self.strip = VoiceStrip(voice, self.switch_on)
            self.strip_place.addWidget(self.strip)
            self.strip.catch_up()

    def _attach(self, control: VoiceControl | None) -> None:
        if self.strip:
            discard(self.strip)
        if self._no_story:
            self._no_story.close()
        self._control, self._no_story, self.strip = control, None, None
        if control:
            control.changed.connect(self._refresh)

    def _switch(self) -> None:
        if self._voice and self._voice.status.mode != "off":
            self._voice.switch("off")
        else:
            self._switch_to("listen")

    def _switch_to(self, mode: Mode) -> None:
        """It asks once each time that a story is opened."""
        if self._voice and self._voice.agreed == mode:
            self._voice.switch(mode)
        else:
            self._ask(mode)

    def _hold(self) -> None:
        """With voice off the key only asks, since a slip must not open the microphone."""
        control = self._voice
        if control and control.status.mode != "off":
            control.talk()
            self._watch_keys(control.status.talking)
        else:
            self._ask("hold")

    def _ask(self, mode: Mode, files: Sequence[Path] = ()) -> None:
        from coldopen_ui.voice.consent import ask_for_voice
        from coldopen_ui.voice.no_story import BoxVoice

        if not (voice := self._voice):
            voice = self._no_story = BoxVoice(self, self._window.settings)
            voice.changed.connect(self._refresh)
        ask_for_voice(self._front, voice, self._window.settings, mode, files)

    @property
    def _front(self) -> QWidget:
        return QApplication.activeModalWidget() or self._window

    def _show_voices(self) -> None:
        from coldopen_ui.voice.voices_dialog import VoicesDialog

        VoicesDialog(self._window, self._control, self._window.settings).open()

    def _recordings(self) -> int:
        controller = self._window.controller
        return len(controller.service.heard.recordings()) if controller and self._control else 0

    def _discard(self) -> None:
        def discard_them() -> None:
            with reporting_errors(self._window, "Not every recording was deleted"):
                if self._control:
                    self._control.discard_recordings()

        title = f"Discard {count(self._recordings(), 'recording')}?"
        text = "Words that have been written down stay. Any that have not are lost."
        ask(self._window, title, text, {"Discard them": discard_them}, danger=True)
