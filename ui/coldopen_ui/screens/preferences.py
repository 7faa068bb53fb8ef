"""The settings dialog. A change takes effect at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QWidget

from coldopen_ui.moves.choices import Tick
from coldopen_ui.system.settings import MARGINS, TEXT_SIZES, VOLUMES, Settings
from coldopen_ui.widgets.basic import STRETCH, Button, column, grow, label, named, row, scrolling
from coldopen_ui.widgets.dialogs import Dialog

if TYPE_CHECKING:
    from coldopen.service.dictation import MicrophoneSign


class Preferences(Dialog):
    def __init__(self, parent: QWidget, settings: Settings, sign: MicrophoneSign | None) -> None:
        super().__init__(parent, "Settings")
        self._settings, self._sign = settings, sign
        inside = column(
            label("EVERYWHERE", "eyebrow"),
            self._percent("text_size", "Text size", TEXT_SIZES),
            self._tick("reduced_motion", "Reduce motion", "Cards, chips and dice arrive at once."),
            self._tick("four_colours", "Four-colour suits", "Clubs are green and diamonds blue."),
            self._tick(
                "mirrored",
                "The projector copies this screen",
                "Nothing secret is drawn until the table has been told to look away.",
            ),
            10,
            label("THE TABLE DISPLAY", "eyebrow"),
            self._tick(
                "high_contrast",
                "High contrast",
                "Black on white, for a bright room. Phones follow.",
            ),
            self._tick("titles", "Titles, moments and credits", ""),
            self._percent("margin", "Margin, for a projector that crops", MARGINS),
            10,
            label("SOUND", "eyebrow"),
            self._percent("volume", "Volume of cards, chips, dice and the theme", VOLUMES),
            10,
            label("VOICE", "eyebrow"),
            row(Button("Microphone, language and speech model…", self._voice), STRETCH),
            STRETCH,
        )
        column(scrolling(inside), row(STRETCH, Button("Done", self.reject)), margin=20, on=self)
        self.fit(620, 620)

    def _voice(self) -> None:
        from coldopen_ui.voice.settings_dialog import VoiceSettings

        VoiceSettings(self, self._settings, self._sign).open()

    def _tick(self, name: str, words: str, detail: str) -> Tick:
        tick = Tick(words, detail, getattr(self._settings.now, name))
        tick.toggled.connect(lambda on: self._settings.set(**{name: on}))
        return tick

    def _percent(self, name: str, words: str, values: range) -> QWidget:
        box, line = named(QComboBox(), words), QWidget()
        box.addItems([f"{value}%" for value in values])
        box.setCurrentIndex(values.index(getattr(self._settings.now, name)))
        box.currentIndexChanged.connect(lambda index: self._settings.set(**{name: values[index]}))
        row(grow(label(words)), box, margin=4, on=line)
        return line
