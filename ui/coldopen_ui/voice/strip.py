"""The strip that is across the window while the microphone is open, or voice has news."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from coldopen.listening.recordings import clock
from coldopen.words import count, isolated
from coldopen_ui.voice.control import VoiceControl
from coldopen_ui.voice.meter import Meter
from coldopen_ui.voice.no_story import BoxVoice
from coldopen_ui.widgets.basic import (
    Button,
    Elided,
    announce,
    column,
    label,
    looking,
    named,
    repeatable,
    row,
)
from coldopen_ui.widgets.shortcuts import Shortcut


class VoiceStrip(QFrame):
    """Its buttons never take the focus, which says where the words go. The menu has them all."""

    def __init__(self, control: VoiceControl | BoxVoice, switch_on: Callable[[], None]) -> None:
        super().__init__()
        self._control, self._how = control, f"Hold to talk ({Shortcut.TALK.hint})"
        self.caption, self.progress = Elided(look="microphone"), Elided(look="muted")
        self.talk = repeatable(Button(self._how))
        self.talk.pressed.connect(control.talk)
        self.talk.released.connect(control.let_go)
        self.talk.setToolTip("Or tap it to start, and again to stop")
        self.password = label(look="strong")
        self.skip, self.skip_all, self.stop = map(Button, ("Skip", "Skip everyone", "Stop"))
        if isinstance(control, VoiceControl):
            self.skip.clicked.connect(lambda: control.skip_password())
            self.skip_all.clicked.connect(lambda: control.skip_password(everyone=True))
            self.stop.clicked.connect(control.stop_reading)
        self.off = Button("Switch off", lambda: control.switch("off"))
        self.message = label(look="gold")
        self.on, self.retry = Button("Switch voice on", switch_on), Button("Retry", control.retry)
        self.dismiss = Button("OK", control.dismiss)
        self._open, self._asking, self._news = QWidget(), QWidget(), QWidget()
        row(self.password, self.skip, self.skip_all, on=self._asking).setStretch(0, 1)
        buttons = self.talk, self.off
        meter = Meter(lambda: control.level)
        row(self.caption, meter, self.progress, *buttons, on=self._open).setStretch(2, 1)
        row(self.message, self.retry, self.on, self.dismiss, on=self._news).setStretch(0, 1)
        self.file, self.bar = Elided(look="muted"), named(QProgressBar(), "Recording")
        self._reading = QWidget()
        line = row(self.file, self.bar, self.stop, on=self._reading)
        line.setStretch(0, 1)
        line.setStretch(1, 1)
        whole = column(
            self._open, self._asking, self._reading, self._news, gap=3, on=looking(self, "voice")
        )
        whole.setContentsMargins(12, 3, 8, 3)
        for button in self.findChildren(Button):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()
        control.changed.connect(self.catch_up)

    def catch_up(self) -> None:
        status = self._control.status
        on = status.mode != "off"
        progress = f"Writing down {count(status.waiting, 'recording')}…" if status.waiting else ""
        news = status.message or ("" if on or status.reading else progress)
        if status.message and status.message != self.message.text():
            announce(self, status.message)
        elif on == self._open.isHidden():
            announce(self, "Microphone on" if on else "Microphone off")
        self.caption.setText(f"● {status.caption}")
        self.progress.setText(
            "" if status.stalled or status.reading else progress or status.fetching
        )
        self.message.setText(news)
        self._ask_for_the_password()
        self._show_the_file()
        talking = "Tap to stop" if status.tapped else "Talking…"
        self.talk.setText(talking if status.talking else self._how)
        self.talk.setMinimumWidth(max(self.talk.minimumWidth(), self.talk.sizeHint().width()))
        self.talk.setVisible(status.mode == "hold" or status.talking)  # or else its key is enough
        self.on.setVisible(
            bool(self._control.agreed != "off" and not (on or status.stalled or status.paused))
        )
        self.retry.setVisible(status.stalled)
        self.dismiss.setVisible(bool(status.message) and not status.stalled)
        self._open.setVisible(on)
        self._news.setVisible(bool(news))
        self.setVisible(on or bool(news or status.reading))

    def _show_the_file(self) -> None:
        status = self._control.status
        self._reading.setVisible(bool(status.reading))
        if status.reading:
            name, done, total, more = status.reading
            words = f"Writing down {name}" + f", and {more} more" * bool(more)
            words += f": {clock(done)}" + f" of {clock(total)}" * bool(total)
            self.file.setText(status.fetching or words)
            self.bar.setTextVisible(False)
            self.bar.setRange(0, total)
            self.bar.setValue(done)

    def _ask_for_the_password(self) -> None:
        asked, words = self._control.status.password, ""
        if asked:
            how = "once more" if asked.missed else "read this out"
            words = f"{isolated(asked.name)}, {how}: “{asked.line}”"
            if words != self.password.text():
                announce(self, words)
        self.password.setText(words)
        self._asking.setVisible(bool(asked))
