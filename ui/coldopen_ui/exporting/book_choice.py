"""The export dialog's choice between one story and its campaign. It shows once there is one."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QRadioButton, QWidget

from coldopen.errors import StoryError
from coldopen.export.book import campaign_of, fullest
from coldopen.export.document import Document
from coldopen.export.formats import Progress
from coldopen.export.gather import sealed_titles
from coldopen.games import Game
from coldopen.storage.filesystem import real_path
from coldopen.story.campaigns import PastStory, has_campaigns
from coldopen.story.record import Record
from coldopen.words import NAME_LIMIT, isolated
from coldopen_ui.exporting.form import Secrets
from coldopen_ui.exporting.worker import Worker
from coldopen_ui.widgets.basic import column, explain, grow, label, literal, row, say

_LONGEST_LABEL = 20


def _label(story: PastStory, among_copies: bool) -> str:
    """Copies are told apart by the ends of their files' names."""
    name = story.path.stem if among_copies else story.pack or story.path.stem
    if len(name) <= _LONGEST_LABEL:
        return name
    return f"…{name[1 - _LONGEST_LABEL :]}" if among_copies else f"{name[: _LONGEST_LABEL - 1]}…"


_Found = tuple[list[list[PastStory]], list[str], dict[Path, list[str]]]
"""What `campaign_of` gives, and the titles of each story's secrets."""


def _find(path: Path, game: Game, elsewhere: list[Path], progress: Progress) -> _Found:
    (campaign, unread), sealed = campaign_of(path, game, elsewhere, progress), {}
    for story in (story for copies in campaign if campaign[1:] for story in copies):
        progress(0, 0)
        with suppress(StoryError), Record.read(fullest(story.path), every_state=False) as record:
            sealed[story.path] = sealed_titles(record)
    return campaign, unread, sealed


class BookChoice(QWidget):
    changed = Signal()

    def __init__(self, record: Record, elsewhere: Iterable[Path], whole: bool = False) -> None:
        super().__init__()
        one, _ = record.game.story_noun
        self._own = real_path(record.path)
        self.ticks: dict[Path, QCheckBox] = {}
        self.secrets: dict[Path, Secrets] = {}
        self._whole_at_first = whole
        self.alone, self.whole = (
            QRadioButton(f"This {one}"),
            QRadioButton("The campaign, as a book"),
        )
        self.alone.setChecked(True)
        self.title = QLineEdit(maxLength=NAME_LIMIT)
        self.title.setAccessibleName("The book’s title")
        self._details = QWidget(visible=False)
        self.unread = label(look="problem")
        self._list = column(self.title, self.unread, gap=2, on=self._details)
        column(self.alone, self.whole, self._details, gap=2, on=self)
        self.whole.toggled.connect(self._details.setVisible)
        self.whole.toggled.connect(self.changed)
        self.title.textEdited.connect(self.changed)
        self.hide()
        self._worker = Worker(self) if has_campaigns(record.game) else None
        if self._worker:
            search = partial(_find, record.path, record.game, list(elsewhere))
            self._worker.start(search, self._offer)

    @property
    def missions(self) -> dict[Path | None, Secrets]:
        """In their order, if the campaign is chosen. None is the dialog's own story."""
        ticked = (path for path, tick in self.ticks.items() if tick.isChecked())
        chosen = {None if path == self._own else path: self.secrets[path] for path in ticked}
        return chosen if self.whole.isChecked() else {}

    @property
    def name(self) -> str:
        """For the file. It is empty for the dialog's own story."""
        match list(self.missions) or [None]:
            case [only]:
                return only.stem if only else ""
        return self.title.text().strip() or self.title.placeholderText()

    def suggest(self, document: Document) -> None:
        if document.missions and not self.title.text().strip():
            self.title.setPlaceholderText(document.title)

    def stop(self) -> None:
        if self._worker:
            self._worker.close()

    def _offer(self, found: _Found) -> None:
        campaign, unread, sealed = found
        before: QWidget = self.title
        for number, copies in enumerate(campaign, 1):
            for story in copies:
                name = _label(story, among_copies=len(copies) > 1)
                tick = QCheckBox(literal(f"{number}. {isolated(name)}"))
                tick.setChecked(story is copies[0])
                explain(tick, f"{story.path.name}, begun on {story.created.day} {story.created:%B}")
                tick.toggled.connect(partial(self._ticked, story, copies))
                self.secrets[story.path] = secrets = Secrets(sealed.get(story.path, ()))
                explain(secrets, f"Which secrets the book tells of “{isolated(name)}”")
                secrets.changed.connect(self.changed)
                self._list.addLayout(row(grow(tick), secrets))
                if other := next((copy for copy in copies if copy is not story), None):
                    self._list.addWidget(
                        label(f"Only this copy has {story.beyond(other)}.", "small")
                    )
                self.setTabOrder(before, tick)
                self.setTabOrder(tick, secrets)
                self.ticks[story.path], before = tick, secrets
        say(self.unread, "\n".join(unread))
        if campaign[1:] or (unread and self._whole_at_first):
            self.show()
            if self._whole_at_first:
                self.whole.setChecked(True)

    def _ticked(self, story: PastStory, copies: list[PastStory], on: bool) -> None:
        """A book has one copy of a mission."""
        for other in (copy for copy in copies if on and copy is not story):
            self.ticks[other.path].setChecked(False)
        self.changed.emit()
