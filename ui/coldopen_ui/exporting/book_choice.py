"""The export dialog's choice between one story and its campaign. It shows once there is one."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QRadioButton, QWidget

from coldopen.export.book import campaign_of
from coldopen.export.document import Document
from coldopen.storage.filesystem import real_path
from coldopen.story.campaigns import has_campaigns
from coldopen.story.record import Record
from coldopen.story.traces import Trace
from coldopen.words import NAME_LIMIT, isolated
from coldopen_ui.exporting.worker import Worker
from coldopen_ui.widgets.basic import column, explain, label, literal

_LONGEST_LABEL = 24


class BookChoice(QWidget):
    changed = Signal()
    found = Signal()

    def __init__(self, record: Record, elsewhere: Iterable[Path]) -> None:
        super().__init__()
        one, _ = record.game.story_noun
        self._own = real_path(record.path)
        self.ticks: dict[Path, QCheckBox] = {}
        self.alone, self.whole = (
            QRadioButton(f"This {one}"),
            QRadioButton("The campaign, as a book"),
        )
        self.alone.setChecked(True)
        self.title = QLineEdit(maxLength=NAME_LIMIT)
        self.title.setAccessibleName("The book’s title")
        self._details = QWidget(visible=False)
        self._list = column(self.title, gap=2, on=self._details)
        heading = label("WHAT TO EXPORT", "eyebrow")
        column(heading, self.alone, self.whole, self._details, gap=2, on=self)
        self.whole.toggled.connect(self._details.setVisible)
        self.whole.toggled.connect(self.changed)
        self.title.textEdited.connect(self.changed)
        self.hide()
        self._worker = Worker(record, self) if has_campaigns(record.game) else None
        if self._worker:
            search = partial(campaign_of, record.path, record.game, list(elsewhere))
            self._worker.start(search, self._offer)

    @property
    def missions(self) -> list[Path | None]:
        """In their order. None is the dialog's own story."""
        ticked = (path for path, tick in self.ticks.items() if tick.isChecked())
        chosen = [None if path == self._own else path for path in ticked]
        return chosen if self.whole.isChecked() and chosen else [None]

    @property
    def name(self) -> str:
        """For the file. It is empty for the dialog's own story."""
        match self.missions:
            case [only]:
                return only.stem if only else ""
        return self.title.text().strip() or self.title.placeholderText()

    def suggest(self, document: Document) -> None:
        if document.missions and not self.title.text().strip():
            self.title.setPlaceholderText(document.title)

    def stop(self) -> None:
        if self._worker:
            self._worker.close()

    def _offer(self, campaign: list[Trace]) -> None:
        before: QWidget = self.title
        for number, trace in enumerate(campaign, 1):
            name, day = trace.pack or trace.path.stem, trace.created
            name = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
            tick = QCheckBox(literal(f"{number}. {isolated(name)}, {day.day} {day:%b}"))
            tick.setChecked(True)
            explain(tick, trace.path.name)
            tick.toggled.connect(self.changed)
            self._list.addWidget(tick)
            self.setTabOrder(before, tick)
            self.ticks[trace.path] = before = tick
        self.setVisible(len(campaign) > 1)
        self.found.emit()
