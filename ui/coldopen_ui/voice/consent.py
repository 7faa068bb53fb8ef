"""The one step by which a table switches voice on."""

from PySide6.QtWidgets import QWidget

from coldopen.listening.listener import Mode
from coldopen.speech.child import why_absent
from coldopen_ui.system.settings import Settings
from coldopen_ui.voice.control import VoiceControl
from coldopen_ui.voice.model_picker import ModelPicker
from coldopen_ui.widgets.basic import STRETCH, Button, column, label, row, scrolling
from coldopen_ui.widgets.dialogs import Dialog, tell
from coldopen_ui.widgets.shortcuts import Shortcut
from coldopen_ui.widgets.theme import scaled

_ABOUT = (
    "Ask the table first. The laptop’s microphone stays open until you switch it off or pause, "
    "and every screen shows that it is.",
    "Speech never leaves this computer. A recording is kept only until its words have been "
    "checked, and never goes into the story’s file or an export.",
)
_WAYS: dict[Mode, tuple[str, str]] = {
    "hold": ("Hold to talk", "only what is said while {key}, or a button, is held."),
    "listen": ("Listen", "hands free, whenever the game asks someone to tell."),
}


def ask_for_voice(parent: QWidget, control: VoiceControl, settings: Settings) -> None:
    if absent := why_absent():
        tell(parent, "Voice is not available", absent)
    else:
        ConsentDialog(parent, control, settings).open()


class ConsentDialog(Dialog):
    def __init__(self, parent: QWidget, control: VoiceControl, settings: Settings) -> None:
        super().__init__(parent, "Voice")
        self._control = control
        self._mode: Mode = "off"
        self.picker = ModelPicker(settings)
        if self.picker.ready:
            self.picker.hide()
        self.buttons = {
            "hold": Button("", lambda: self._agree("hold")),
            "listen": Button("", lambda: self._agree("listen"), "primary"),
        }
        ways = (
            label(f"{name}: {what.format(key=Shortcut.TALK.hint)}", "strong")
            for name, what in reversed(_WAYS.values())
        )
        inside = column(*ways, *(label(text, "muted") for text in _ABOUT), 6, self.picker, STRETCH)
        leave = Button("Not now", self.reject)
        heading = label("Write down what is said?", "heading")
        foot = row(STRETCH, leave, *self.buttons.values())
        column(heading, scrolling(inside), foot, margin=24, on=self)
        self.picker.changed.connect(self._relabel)
        self.picker.installed.connect(self._switch_on)
        self._relabel()
        self.fit(scaled(720), scaled(310 if self.picker.ready else 480))
        leave.setFocus()  # a key that was meant for the game must not agree to anything

    def _relabel(self) -> None:
        if not (self.picker.busy or self.picker.ready):  # it failed, or was stopped
            self._mode = "off"
        for mode, (name, _) in _WAYS.items():
            size = self.picker.download
            self.buttons[mode].setText(f"Download {size} and {name.lower()}" if size else name)
            self.buttons[mode].setEnabled(not self.picker.busy)

    def _agree(self, mode: Mode) -> None:
        self._mode = mode
        self.picker.install()

    def _switch_on(self) -> None:
        if self._mode != "off":  # or a file has been chosen, and nothing agreed to yet
            self.accept()
            self._control.switch(self._mode)
