"""The strip that is across the window while the microphone is open, or voice has news."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from coldopen.words import count
from coldopen_ui.voice.control import VoiceControl
from coldopen_ui.voice.meter import Meter
from coldopen_ui.widgets.basic import (
    Button,
    Elided,
    announce,
    column,
    label,
    looking,
    repeatable,
    row,
)
from coldopen_ui.widgets.shortcuts import Shortcut, chord


class VoiceStrip(QFrame):
    """Its buttons never take the focus, which says where the words go. The menu has them all."""

    def __init__(self, control: VoiceControl, switch_on: Callable[[], None]) -> None:
        super().__init__()
        self._control, self._how = control, f"Hold to talk ({Shortcut.TALK.hint})"
        self.caption, self.progress = Elided(look="microphone"), Elided(look="muted")
        self.talk = repeatable(Button(self._how))
        self.talk.pressed.connect(control.talk)
        self.talk.released.connect(control.stop_talking)
        self.latch = Button("Latch")
        self.latch.setToolTip(
            chord("Talk without holding, until it is pressed again (Ctrl+Shift+T)")
        )
        self.off = Button("Switch off", lambda: control.switch("off"))
        self.message = label(look="gold")
        self.on, self.retry = Button("Switch voice on", switch_on), Button("Retry", control.retry)
        self.dismiss = Button("OK", control.dismiss)
        self._open, self._news = QWidget(), QWidget()
        buttons = self.talk, self.latch, self.off
        meter = Meter(lambda: control.level)
        row(self.caption, meter, self.progress, *buttons, on=self._open).setStretch(2, 1)
        row(self.message, self.retry, self.on, self.dismiss, on=self._news).setStretch(0, 1)
        whole = column(self._open, self._news, gap=3, on=looking(self, "voice"))
        whole.setContentsMargins(12, 3, 8, 3)
        for button in self.findChildren(Button):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.latch.setCheckable(True)
        # A screen reader toggles it with no click.
        self.latch.toggled.connect(self._latch)
        self.hide()
        control.changed.connect(self.catch_up)

    def catch_up(self) -> None:
        status = self._control.status
        on = status.mode != "off"
        progress = f"Writing down {count(status.waiting, 'recording')}…" if status.waiting else ""
        news = status.message or ("" if on else progress)
        if status.message and status.message != self.message.text():
            announce(self, status.message)
        elif on == self._open.isHidden():
            announce(self, "Microphone on" if on else "Microphone off")
        self.caption.setText(f"● {status.caption}")
        self.progress.setText("" if status.stalled else progress)
        self.message.setText(news)
        self.latch.setChecked(status.latched)
        self.talk.setText("Talking…" if status.talking else self._how)
        self.talk.setMinimumWidth(max(self.talk.minimumWidth(), self.talk.sizeHint().width()))
        for button in (self.talk, self.latch):  # while it listens, their keys are enough
            button.setVisible(status.mode == "hold")
        self.on.setVisible(not (on or status.stalled or status.paused))
        self.retry.setVisible(status.stalled)
        self.dismiss.setVisible(bool(status.message) and not status.stalled)
        self._open.setVisible(on)
        self._news.setVisible(bool(news))
        self.setVisible(on or bool(news))

    def _latch(self, on: bool) -> None:
        if on != self._control.status.latched:
            self._control.toggle_latch()
            self.catch_up()
