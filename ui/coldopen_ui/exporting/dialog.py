"""Choose what goes in a book, see its pages, and write it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Lock

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from coldopen.export.book import bind, fullest, gather_file
from coldopen.export.document import Choices, Document
from coldopen.export.formats import Format, Progress
from coldopen.export.gather import gather, sealed_titles
from coldopen.export.render import render
from coldopen.service.checking import loose_ends, summary
from coldopen.storage.folders import check_output, free_path, write_output
from coldopen.story.record import Record
from coldopen.words import isolated
from coldopen_ui.exporting.book_choice import BookChoice
from coldopen_ui.exporting.form import ExportForm
from coldopen_ui.exporting.preview import Preview
from coldopen_ui.exporting.worker import Worker
from coldopen_ui.widgets import dialogs, theme
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    Elided,
    announce,
    column,
    frame,
    grow,
    label,
    row,
    say,
    scrolling,
    tab_only,
)

_LONGEST_QUOTE = 600


class _Stories:
    """The dialog's own copy of its story, which the preview's thread and the export's share."""

    def __init__(self, record: Record) -> None:
        self._record, self._lock = record.copy(), Lock()
        self.gather = lru_cache(32)(self._gather)

    def _gather(self, path: Path | None, choices: Choices) -> Document:
        if path:
            return gather_file(fullest(path), choices)
        with self._lock:
            return gather(self._record, choices)

    def close(self) -> None:
        with self._lock:
            self._record.close()


class ExportDialog(dialogs.Dialog):
    """It works on the story as it stood when it opened, so `record` may move on or close."""

    previewed = Signal()
    exported = Signal(Path)

    def __init__(
        self,
        record: Record,
        parent: QWidget | None = None,
        mend: Callable[[], object] | None = None,
        elsewhere: Iterable[Path] = (),
        campaign: bool = False,
    ) -> None:
        """`mend` goes through the loose ends of a story that is open for play.

        The rest of its `campaign` is looked for in the library, beside it, and `elsewhere`.
        """
        super().__init__(parent, "Make the book")
        self._title, self._folder = record.title, record.path.absolute().parent
        self._written = self._folder
        self._exporting = False
        self._struck: dict[str, bool] = {}
        """The answer for each doubtful passage."""
        self._stories, self._worker = _Stories(record), Worker(self)
        self._worker.progressed.connect(self._show_progress)
        self._worker.failed.connect(self._failed)
        self.book = BookChoice(record, elsewhere, campaign)
        self.form = ExportForm(sealed_titles(record), record.game.story_order)
        self.pages = Preview()
        self.book.changed.connect(self._preview)
        self.form.changed.connect(self._preview)
        self.pages.presented.connect(self._previewed)
        self.finished.connect(self._close)
        self._lay_out(self._loose_ends(record, mend))
        self._set_exporting(False)
        self.form.formats.setFocus()
        self.fit(theme.scaled(980), theme.scaled(760))
        self._preview()

    def export_to(self, path: Path) -> None:
        gathered, kind, paper = self._gathering(), self.form.kind, self.form.paper

        answered = set(self._struck)

        def write(progress: Progress) -> dict[str, str]:
            """Unless there are doubts to settle first."""
            check_output(path)
            document = gathered(progress)
            every = (doubt for story in document.stories for doubt in story.doubtful.items())
            if not (doubts := {key: words for key, words in every if key not in answered}):
                contents = render(document, kind, paper, progress)
                progress(1, 1)  # the last chance to stop
                write_output(path, contents)
            return doubts

        self._set_exporting(True)
        self._worker.start(write, lambda left: self._ask(left, path) if left else self._wrote(path))

    def _ask(self, doubts: dict[str, str], path: Path) -> None:
        words = next(iter(doubts.values()))

        def answer(struck: bool) -> None:
            self._struck |= {key: struck for key in doubts if doubts[key] == words}
            self._preview()
            self.export_to(path)

        self._set_exporting(False)
        why = "An earlier release struck a passage at this place in another copy or mission."
        text = f"“{isolated(words[:_LONGEST_QUOTE])}”\n\n{why} It kept no note of its words."
        choices = {"Leave them out": lambda: answer(True), "Put them in": lambda: answer(False)}
        dialogs.ask(self, "Were these words struck?", text, choices, danger=True)

    def reject(self) -> None:
        """During an export, Escape stops it and leaves the choices as they are."""
        if self._exporting:
            self._worker.stop()
        else:
            super().reject()

    def _loose_ends(self, record: Record, mend: Callable[[], object] | None) -> QWidget:
        def leave_for(job: Callable[[], object]) -> None:
            self.reject()
            if self.isHidden():  # or that only stopped an export
                job()

        note, ends = frame("note"), loose_ends(record)
        words = label(f"{summary(ends)}." + " Open the story to go through them." * (not mend))
        line = row(grow(words), margin=8, on=note)
        if mend:
            line.addWidget(tab_only(Button("Go through them", lambda: leave_for(mend))))
        if not ends:
            note.hide()
        return note

    def _lay_out(self, note: QWidget) -> None:
        self.status = Elided(look="gold")
        self.problem, self.progress = label(look="problem"), QProgressBar()
        self.progress.setAccessibleName("Export")
        self._open = Button("Open it", lambda: dialogs.show_on_desktop(self, self._written))
        self._show = Button(
            "Show the folder", lambda: dialogs.show_on_desktop(self, self._written.parent)
        )
        self._leave = Button("Close", self.reject)
        self._go = Button("Export…", self._choose_file, "primary")
        self._go.setDefault(True)
        choices = scrolling(column(self.book, self.form, STRETCH, gap=12))
        choices.setFixedWidth(theme.scaled(350))
        left = column(label("The book", "heading"), choices)
        foot = row(self.status, self.progress, self._open, self._show, self._leave, self._go)
        foot.setStretch(0, 1)
        body = row(left, self.pages, gap=16)
        column(note, body, self.problem, foot, margin=18, on=self).setStretch(1, 1)

    def _gathering(self) -> Callable[[Progress], Document]:
        """A job that gathers what is chosen now."""
        stories, title = self._stories, self.book.title.text()
        missions = self.book.missions or {None: self.form.secrets}
        usual = replace(
            self.form.choices, without=frozenset(filter(self._struck.get, self._struck))
        )
        chosen = {path: told.applied_to(usual) for path, told in missions.items()}

        def job(progress: Progress) -> Document:
            read: list[Document] = []
            for path, choices in chosen.items():
                progress(len(read), len(chosen) * (len(chosen) > 1))
                read.append(stories.gather(path, choices))
            return bind(read, title) if len(read) > 1 else read[0]

        return job

    def _preview(self) -> None:
        self.form.secrets.setVisible(not self.book.missions)  # or each mission has its own
        shown = self.pages.document
        if shown and any(story.secrets or story.choices.secrets for story in shown.stories):
            self.pages.clear()  # at once, so that no secret outstays its tick
        self.pages.present(self._gathering(), self.form.paper)

    def _previewed(self) -> None:
        if self.pages.document:
            self.book.suggest(self.pages.document)
        self.previewed.emit()

    def _close(self) -> None:
        self.pages.clear()
        self.book.stop()
        self._worker.close(self._stories.close)

    def _choose_file(self) -> None:
        kind = self.form.kind
        start = free_path(self._folder, self.book.name or self._title, kind.suffix)
        name, _ = QFileDialog.getSaveFileName(
            self, "Make the book", str(start), f"{kind.title} (*{kind.suffix})"
        )
        if name:
            self.export_to(_with_suffix(Path(name), kind))

    def _set_exporting(self, exporting: bool) -> None:
        self._exporting = exporting
        self._leave.setText("Stop" if exporting else "Close")
        if exporting:
            self._leave.setFocus()
        for control in (self.book, self.form, self._go):
            control.setEnabled(not exporting)
        self.progress.setRange(0, 0)
        self.progress.setVisible(exporting)
        self.status.setText("Making the book…" if exporting else "")
        for widget in (self.problem, self._open, self._show):
            widget.hide()

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _wrote(self, path: Path) -> None:
        self._set_exporting(False)
        self._written, self._folder = path, path.parent
        self.status.setText(f"Saved as {path.name}")
        self._open.show()
        self._show.show()
        self._open.setFocus()
        announce(self, self.status.text())
        self.exported.emit(path)

    def _failed(self, problem: str) -> None:
        if self._exporting:
            self._set_exporting(False)
            self._go.setFocus()
        say(self.problem, problem)
        self.status.setText("" if problem else "Stopped. Nothing was written.")
        announce(self, problem or self.status.text())


def _with_suffix(path: Path, kind: Format) -> Path:
    """The file chooser asked about replacing the name as typed, and about no other."""
    if path.suffix.lower() == kind.suffix:
        return path
    return free_path(path.parent, path.name, kind.suffix)
