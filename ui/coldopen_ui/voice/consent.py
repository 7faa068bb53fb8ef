"""The one step by which a table switches voice on."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from coldopen.listening.listener import Mode
from coldopen.speech import models, speaker_models
from coldopen.speech.child import why_absent
from coldopen_ui.system.settings import Settings
from coldopen_ui.voice.control import VoiceControl
from coldopen_ui.voice.fetching import megabytes
from coldopen_ui.voice.model_picker import ModelPicker
from coldopen_ui.voice.no_story import BoxVoice
from coldopen_ui.widgets.basic import STRETCH, Button, column, label, row, scrolling
from coldopen_ui.widgets.dialogs import Dialog, tell
from coldopen_ui.widgets.shortcuts import Shortcut
from coldopen_ui.widgets.theme import scaled

_ABOUT = (
    "Ask the table first. The laptop’s microphone stays open until you switch it off or pause, "
    "and every screen shows that it is.",
    "Speech never leaves this computer. Recordings and voiceprints never go into the story’s file "
    "or an export, and you can delete them at any time.",
)
_WAYS: dict[Mode, tuple[str, str]] = {
    "hold": ("Hold to talk", "only what is said while {key}, or a button, is held, into any box."),
    "listen": ("Listen", "hands free, whenever the game asks someone to tell."),
}
_READING = "Write it down", "what is said in the recording joins this scene, by speaker."


def ask_for_voice(
    parent: QWidget,
    control: VoiceControl | BoxVoice,
    settings: Settings,
    mode: Mode,
    files: Sequence[Path] = (),
) -> None:
    """With files, the microphone stays as it is, and only a download has to be agreed to."""
    now = settings.now
    if absent := why_absent():
        tell(parent, "Voice is not available", absent)
    elif (
        files
        and isinstance(control, VoiceControl)
        and models.installed(now.speech_model)
        and not speaker_models.missing(now.speaker_model)
    ):
        control.read(files)
    else:
        ConsentDialog(parent, control, settings, mode, files).open()


class ConsentDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        control: VoiceControl | BoxVoice,
        settings: Settings,
        mode: Mode,
        files: Sequence[Path] = (),
    ) -> None:
        super().__init__(parent, "Voice")
        self._control, self._mode, self._agreed = control, mode, False
        self._files = files
        self._name, what = _READING if files else _WAYS[mode]
        self.picker = ModelPicker(settings)
        if self.picker.ready:
            self.picker.hide()
        missing = speaker_models.missing(settings.now.speaker_model) if mode == "listen" else []
        self._more = sum(each.size for each in missing)
        more = f"To tell voices apart, it downloads {megabytes(self._more)} from Hugging Face."
        self.agree = Button("", self._agree, "primary")
        way = label(f"{self._name}: {what.format(key=Shortcut.TALK.hint)}", "strong")
        about = (label(text, "muted") for text in (*_ABOUT[bool(files) :], *[more] * bool(missing)))
        inside = column(way, *about, 6, self.picker, STRETCH)
        leave = Button("Not now", self.reject)
        heading = label("Write down what is said?", "heading")
        # Apart, since one changes its width, and the other would move under a second tap.
        column(heading, scrolling(inside), row(leave, STRETCH, self.agree), margin=24, on=self)
        self.picker.changed.connect(self._relabel)
        self.picker.installed.connect(self._switch_on)
        self._relabel()
        self.fit(scaled(720), scaled(310 if self.picker.ready else 490))
        leave.setFocus()  # a key that was meant for the game must not agree to anything

    def _relabel(self) -> None:
        if not (self.picker.busy or self.picker.ready):  # it failed, or was stopped
            self._agreed = False
        size = 0 if self.picker.busy else self.picker.download + self._more
        fetch = f"Download {megabytes(size)} and {self._name.lower()}"
        self.agree.setText(fetch if size else self._name)
        self.agree.setEnabled(not self.picker.busy)

    def _agree(self) -> None:
        self._agreed = True
        self.picker.install()

    def _switch_on(self) -> None:
        if self._agreed:  # or a file has been chosen, and nothing agreed to yet
            self.accept()
            if not self._files:
                self._control.switch(self._mode)
            if isinstance(self._control, VoiceControl):
                if self._more:
                    self._control.fetch_speaker_models()
                if self._files:
                    self._control.read(self._files)
