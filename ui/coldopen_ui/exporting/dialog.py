"""Choose what goes in a case file, see it, and write it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QProgressBar, QStackedWidget, QWidget

from coldopen.export.book import bind, struck_from
from coldopen.export.document import Document, Progress
from coldopen.export.formats import Format
from coldopen.service.checking import loose_ends, summary
from coldopen.storage.folders import check_output, free_path, write_output
from coldopen.story.record import Record
from coldopen_ui.exporting.book_choice import BookChoice
from coldopen_ui.exporting.form import ExportForm
from coldopen_ui.exporting.preview import PagePreview
from coldopen_ui.exporting.render import render
from coldopen_ui.exporting.worker import Worker
from coldopen_ui.widgets import dialogs, theme
from coldopen_ui.widgets.basic import Button, Elided, announce, column, label, row, say, scrolling

_AS_TEXT = (".md", ".json")
_LONGEST_PREVIEW = 60_000


class ExportDialog(dialogs.Dialog):
    """It works on the story as it stood when it opened, so `record` may move on or close."""

    previewed = Signal()
    exported = Signal(Path)

    def __init__(
        self,
        record: Record,
        parent: QWidget | None = None,
        note: QWidget | None = None,
        elsewhere: Iterable[Path] = (),
    ) -> None:
        """`note` offers to tie up the loose ends of a story that is open for play.

        The rest of its campaign is looked for in the library, beside it, and `elsewhere`.
        """
        super().__init__(parent, "Export the case file")
        theme.load_fonts()
        self._title, self._folder = record.title, record.path.absolute().parent
        self._written = self._folder
        self._exporting = False
        self._worker = Worker(record, self)
        self._worker.progressed.connect(self._show_progress)
        self._worker.failed.connect(self._failed)
        self.finished.connect(self._worker.close)
        self.book = BookChoice(record, elsewhere)
        self.book.changed.connect(self._preview)
        self.finished.connect(self.book.stop)
        self.form = ExportForm()
        self.form.format_changed.connect(self._preview)
        self.form.choices_changed.connect(self._chose)
        self._lay_out(note or _loose_ends_in(record))
        self._set_exporting(False)
        self.form.formats[".html"].setFocus()
        self.fit(theme.scaled(1060), theme.scaled(760))
        self._preview()

    def export_to(self, path: Path) -> None:
        gather, kind, paper = self._gathering(), self.form.kind, self.form.paper

        def write(progress: Progress) -> Path:
            check_output(path)
            contents = render(gather(progress), kind, paper, progress)
            progress(1, 1)  # the last chance to stop
            write_output(path, contents)
            return path

        self._set_exporting(True)
        self._worker.start(write, self._exported)

    def reject(self) -> None:
        """During an export, Escape stops it and leaves the choices as they are."""
        if self._exporting:
            self._worker.stop()
        else:
            super().reject()

    def _lay_out(self, note: QWidget) -> None:
        self.pages, self.text = PagePreview(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Preview of the text")
        self._previews = QStackedWidget()
        for preview in (self.pages, self.text):
            self._previews.addWidget(preview)
        self._caption, self.status = Elided(look="small"), Elided(look="gold")
        self.problem, self.progress = label(look="problem"), QProgressBar()
        self.progress.setAccessibleName("Export")
        self._open = Button("Open it", lambda: dialogs.show_on_desktop(self, self._written))
        self._show = Button(
            "Show the folder", lambda: dialogs.show_on_desktop(self, self._written.parent)
        )
        self._leave = Button("Close", self.reject)
        self._go = Button("Export…", self._choose_file, "primary")
        self._go.setDefault(True)
        choices = scrolling(column(self.book, self.form, gap=12))
        choices.setFixedWidth(theme.scaled(310))
        left = column(label("The case file", "heading"), choices)
        foot = row(self.status, self.progress, self._open, self._show, self._leave, self._go)
        foot.setStretch(0, 1)
        body = row(left, column(self._previews, self._caption, gap=4), gap=16)
        column(note, body, self.problem, foot, margin=18, on=self).setStretch(1, 1)

    def _gathering(self) -> Callable[[Progress], Document]:
        """A job that gathers what is chosen now."""
        worker, choices = self._worker, self.form.choices
        missions, title = self.book.missions, self.book.title.text()

        def gather(progress: Progress) -> Document:
            stories, without = [], struck_from([path or worker.path for path in missions])
            for path in missions:
                progress(0, 0)  # a chance to stop
                stories.append(worker.gather(path, choices, without))
            return bind(stories, title) if len(stories) > 1 else stories[0]

        return gather

    def _chose(self) -> None:
        self.pages.turn_past_cover()  # to where the choice makes a difference
        self._preview()

    def _preview(self) -> None:
        gather, kind, paper = self._gathering(), self.form.kind, self.form.paper
        # At once, so that no secret outstays its tick.
        self.pages.clear()
        self.text.clear()
        self._caption.setText("Preparing the preview…")
        if self._exporting:  # the room has come to see the screen, and that took the tick off
            return

        def write(progress: Progress) -> tuple[Document, bytes]:
            document = gather(progress)
            return document, render(document, kind, paper, progress)

        if kind.suffix in _AS_TEXT:
            self._worker.start(write, lambda written: self._show_text(*written))
        else:
            self._worker.start(gather, self._show_pages)

    def _show_pages(self, document: Document) -> None:
        self._previews.setCurrentWidget(self.pages)
        self.book.suggest(document)
        self.pages.present(document, self.form.paper)
        same = "Preview, as pages. This format has the same words in a layout of its own."
        self._caption.setText("Preview" if self.form.kind.suffix == ".pdf" else same)
        self.previewed.emit()

    def _show_text(self, document: Document, contents: bytes) -> None:
        self._previews.setCurrentWidget(self.text)
        self.book.suggest(document)
        self.text.setPlainText(contents[:_LONGEST_PREVIEW].decode(errors="ignore"))
        whole = len(contents) <= _LONGEST_PREVIEW
        self._caption.setText("Preview" if whole else "Preview of the beginning")
        self.previewed.emit()

    def _choose_file(self) -> None:
        kind = self.form.kind
        start = free_path(self._folder, self.book.name or self._title, kind.suffix)
        name, _ = QFileDialog.getSaveFileName(
            self, "Export the case file", str(start), f"{kind.title} (*{kind.suffix})"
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
        self.status.setText("Writing the case file…" if exporting else "")
        for widget in (self.problem, self._open, self._show):
            widget.hide()

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _exported(self, path: Path) -> None:
        self._export_over()
        self._written, self._folder = path, path.parent
        self.status.setText(f"Saved as {path.name}")
        self._open.show()
        self._show.show()
        self._open.setFocus()
        announce(self, self.status.text())
        self.exported.emit(path)

    def _failed(self, problem: str) -> None:
        if self._exporting:
            self._export_over()
            self._go.setFocus()
        say(self.problem, problem)
        self.status.setText("" if problem else "Stopped. Nothing was written.")
        announce(self, problem or self.status.text())

    def _export_over(self) -> None:
        self._set_exporting(False)
        if not self.pages.document and self.text.document().isEmpty():  # the export cut it short
            self._preview()


def _loose_ends_in(record: Record) -> QWidget:
    ends = loose_ends(record)
    note = label(f"{summary(ends)}. Open the story to go through them.", "muted")
    if not ends:
        note.hide()
    return note


def _with_suffix(path: Path, kind: Format) -> Path:
    """The file chooser asked about replacing the name as typed, and about no other."""
    if path.suffix.lower() == kind.suffix:
        return path
    return free_path(path.parent, path.name, kind.suffix)
