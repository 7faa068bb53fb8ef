"""The export dialog's choices."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS, PAPERS, Format, Paper, why_no_pdf
from coldopen_ui.exporting.paper import local_paper
from coldopen_ui.system.exposure import Exposure
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets.basic import Button, column, drop_down, label, literal, say
from coldopen_ui.widgets.dialogs import ask

_FOLDING = "Print on both sides, flipping on the short edge, then fold."


class Secrets(Button):
    """Which of one story's secrets the book tells. The room's seeing the screen unticks them."""

    changed = Signal()

    def __init__(self, titles: Sequence[str]) -> None:
        super().__init__("")
        menu = QMenu(self)
        self.kinds = {title: menu.addAction(literal(title)) for title in titles}
        menu.addSeparator()
        self.everything = menu.addAction("Every secret, and the hidden cards")
        for action in (*self.kinds.values(), self.everything):
            action.setCheckable(True)
            action.triggered.connect(lambda _, action=action: self._chose(action))
        self.setMenu(menu)
        self._exposure = Exposure(self, Settings())
        self._exposure.began.connect(self._forget)
        self._say()

    def applied_to(self, choices: Choices) -> Choices:
        tell = frozenset(title for title, action in self.kinds.items() if action.isChecked())
        return replace(choices, secrets=self.everything.isChecked(), tell=tell)

    def _chose(self, action: QAction) -> None:
        if action.isChecked() and self._exposure.exposed:
            action.setChecked(False)
            why = "The room can see this screen, and the preview is about to show secrets."
            ask(self, "Everyone else: look away", why, {"Show them": lambda: self._tick(action)})
        else:
            self._say()

    def _tick(self, action: QAction) -> None:
        action.setChecked(True)
        self._say()

    def _forget(self) -> None:
        if ticked := [a for a in (*self.kinds.values(), self.everything) if a.isChecked()]:
            for action in ticked:
                action.setChecked(False)
            self._say()

    def _say(self) -> None:
        chosen = self.applied_to(Choices())
        self.setText(f"Secrets: {'all' if chosen.secrets else len(chosen.tell) or 'none'}")
        for action in self.kinds.values():
            action.setEnabled(not chosen.secrets)
        self.changed.emit()


class ExportForm(QWidget):
    changed = Signal()
    """Something that shows on the pages."""

    def __init__(self, sealed: Sequence[str], story_order: str = "") -> None:
        super().__init__()
        self.formats, self.papers = drop_down("Format"), drop_down("Paper")
        for suffix, kind in FORMATS.items():
            self.formats.addItem(kind.title, suffix)
        for name, paper in PAPERS.items():
            self.papers.addItem(paper.title, name)
        self.choose(".html" if why_no_pdf() else ".pdf", local_paper())
        self.story_only = QCheckBox("Story only: no cards, dice or rules")
        self.story_order = QCheckBox(story_order)
        self.secrets = Secrets(sealed)
        self._about = label(look="small")
        ticks = column(self.story_only, self.story_order, gap=2)
        column(self.formats, self.papers, self._about, ticks, self.secrets, on=self)
        self.story_order.setVisible(bool(story_order))
        for box in (self.formats, self.papers):
            box.currentIndexChanged.connect(self._describe)
        toggles = self.story_only.toggled, self.story_order.toggled
        for signal in (self.papers.currentIndexChanged, *toggles, self.secrets.changed):
            signal.connect(self.changed)
        self._describe()

    def choose(self, suffix: str, paper: str = "") -> None:
        self.formats.setCurrentIndex(self.formats.findData(suffix))
        if paper:
            self.papers.setCurrentIndex(self.papers.findData(paper))

    @property
    def kind(self) -> Format:
        return FORMATS[self.formats.currentData()]

    @property
    def paper(self) -> Paper:
        return PAPERS[self.papers.currentData()]

    @property
    def choices(self) -> Choices:
        """With no secrets."""
        return Choices(
            self.story_only.isChecked(), "story" if self.story_order.isChecked() else "play"
        )

    def _describe(self) -> None:
        printed = self.kind.suffix == ".pdf"
        about = _FOLDING if printed and self.paper.folded else self.kind.about
        say(self._about, about + " It has the same book as these pages." * (not printed))
        self.papers.setEnabled(self.kind.paged)
