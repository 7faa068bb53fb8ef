"""The export dialog's choices."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QLayout, QRadioButton, QWidget

from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS, PAPERS, Format, Paper
from coldopen_ui.exporting.paper import local_paper
from coldopen_ui.system.exposure import Exposure
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets.basic import STRETCH, Part, column, label, row
from coldopen_ui.widgets.dialogs import ask

_STORY_ORDER = "Story order puts flashbacks in their place and drops what was cancelled."
_SECRETS = "Hidden cards and plans. Ticking this shows them in the preview."


class _Secrets(QCheckBox):
    def __init__(self, words: str) -> None:
        super().__init__(words)
        self._exposure = Exposure(self, Settings())
        self._exposure.began.connect(lambda: self.setChecked(False))

    def nextCheckState(self) -> None:
        if self.isChecked() or not self._exposure.exposed:
            super().nextCheckState()
            return
        why = "The room can see this screen, and the preview is about to show secrets."
        ask(self, "Everyone else: look away", why, {"Show them": lambda: self.setChecked(True)})


class ExportForm(QWidget):
    format_changed = Signal()
    choices_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.formats = self._one_of({suffix: kind.title for suffix, kind in FORMATS.items()})
        self.papers = self._one_of({name: paper.title for name, paper in PAPERS.items()})
        self.papers[local_paper()].setChecked(True)
        self.contents = self._one_of({"all": "With cards, chips and dice", "story": "Story only"})
        self.orders = self._one_of({"play": "Play order", "story": "Story order"})
        self.secrets = _Secrets("Include secrets")
        self._about = label(look="small")
        formats, papers = list(self.formats.values()), list(self.papers.values())
        columns = row(column(*formats[:3], gap=0), column(*formats[3:], STRETCH, gap=0))
        column(
            _section("FORMAT", columns, self._about),
            _section("PAPER", row(*papers)),
            _section("CONTENTS", *self.contents.values()),
            _section("ORDER", *self.orders.values(), label(_STORY_ORDER, "small")),
            column(self.secrets, label(_SECRETS, "small"), gap=2),
            STRETCH,
            gap=12,
            on=self,
        )
        for button in (*formats, *papers):
            button.toggled.connect(self._chose_format)
        for toggle in (self.contents["story"], self.orders["story"], self.secrets):
            toggle.toggled.connect(self.choices_changed)
        self._describe_format()

    @property
    def kind(self) -> Format:
        return FORMATS[_ticked(self.formats)]

    @property
    def paper(self) -> Paper:
        return PAPERS[_ticked(self.papers)]

    @property
    def choices(self) -> Choices:
        return Choices(
            story_only=self.contents["story"].isChecked(),
            order="story" if self.orders["story"].isChecked() else "play",
            secrets=self.secrets.isChecked(),
        )

    def _one_of(self, titles: dict[str, str]) -> dict[str, QRadioButton]:
        group = QButtonGroup(self)
        buttons = {name: QRadioButton(title) for name, title in titles.items()}
        for button in buttons.values():
            group.addButton(button)
        group.buttons()[0].setChecked(True)
        return buttons

    def _chose_format(self, ticked: bool) -> None:
        if ticked:
            self._describe_format()
            self.format_changed.emit()

    def _describe_format(self) -> None:
        self._about.setText(self.kind.about)
        for button in self.papers.values():
            button.setEnabled(self.kind.paged)


def _ticked(buttons: dict[str, QRadioButton]) -> str:
    return next(name for name, button in buttons.items() if button.isChecked())


def _section(title: str, *parts: Part) -> QLayout:
    return column(label(title, "eyebrow"), *parts, gap=2)
