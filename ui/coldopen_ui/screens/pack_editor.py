"""One pack on its board, saved as it is typed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QPixmap, QPixmapCache
from PySide6.QtWidgets import QFileDialog, QWidget

from coldopen.engine.boards import Edit
from coldopen.errors import ColdOpenError
from coldopen.packs import shelf
from coldopen.packs.workshop import PackDraft
from coldopen.pictures import Picture
from coldopen_ui.boards.picture import Album
from coldopen_ui.boards.view import BoardView
from coldopen_ui.widgets.basic import Button, Elided, column, frame, grow, label, row, say
from coldopen_ui.widgets.dialogs import ask, reporting_errors
from coldopen_ui.widgets.pictures import image_of

_SAVE_WITHIN, _TRY_AGAIN = 400, 3000  # milliseconds


class PackEditor(QWidget):
    done = Signal()
    play_requested = Signal(str, object)

    def __init__(self, parent: QWidget, draft: PackDraft) -> None:
        super().__init__(parent)
        self._draft, self._game, self._noun = draft, draft.pack().GAME, shelf.noun_of(draft.pack())
        self._saving = QTimer(self, singleShot=True)
        self._saving.timeout.connect(self.save)
        self._title, self.status = Elided(look="heading"), label(look="muted", wrap=False)
        self.note, self._problem, self.warning = label(look="gold"), label(), frame("warning")
        elsewhere = Button("Save it somewhere else…", self._save_elsewhere)
        row(grow(self._problem), elsewhere, margin=8, on=self.warning)
        buttons = Button("Play it", self._play), Button("Done", self.done.emit, "primary")
        head = row(grow(self._title), self.status, 6, *buttons)
        page = column(head, self.warning, self.note, on=self)
        self.board = BoardView(self, draft.board, self._edit, Album(self._paint, self._give))
        page.addWidget(self.board, 1)
        self.save()

    @property
    def path(self) -> Path | None:
        """None until something has been written."""
        return self._draft.files.path if self._draft.files else None

    def save(self) -> bool:
        draft, problem = self._draft, ""
        self._saving.stop()
        try:
            draft.save()
        except ColdOpenError as error:
            problem = str(error)
            self._saving.start(_TRY_AGAIN)
        self._title.setText(draft.pack().title)
        self._problem.setText(f"{problem} Your work is still whole in this window.")
        self.warning.setVisible(bool(problem))
        self.status.setText("Not saved" if problem else "Saved" if draft.files else "")
        original = draft.files and draft.files.original
        kept = (
            f"The file as it was, comments and all, is kept as {original.name}." if original else ""
        )
        say(self.note, kept)
        return not problem

    def before_leaving(self, leave: Callable[[], object], stay: Callable[[], None]) -> None:
        if self.save():
            leave()
            return

        def elsewhere() -> None:
            self._save_elsewhere()
            (stay if self._draft.unsaved else leave)()

        choices = {"Save it somewhere else…": elsewhere, "Leave, and lose it": leave}
        question = ask(self, "Your latest work is not saved", self._problem.text(), choices)
        question.rejected.connect(stay)

    def stop(self) -> None:
        self.board.close_board()
        self._saving.stop()

    def _edit(self, edit: Edit) -> None:
        if not self._saving.isActive():  # never put off, however fast the typing
            self._saving.start(_SAVE_WITHIN)
        self._draft.edit(edit)

    def _paint(self, value: str, _: str, size: QSize) -> QPixmap:
        key, painted = f"{value} {size.width()}", QPixmap()
        if not QPixmapCache.find(key, painted) and (picture := self._draft.picture(value)):
            QPixmapCache.insert(key, painted := QPixmap.fromImage(image_of(picture, size, True)))
        return painted

    def _give(self, edit: Edit, picture: Picture) -> None:
        self._edit(edit.model_copy(update={"text": self._draft.add_photo(picture)}))
        self.board.catch_up()

    def _play(self) -> None:
        self._draft.unsaved |= not self._draft.files
        if self.save() and self._draft.files:
            self.play_requested.emit(self._game, self._draft.files.path)

    def _save_elsewhere(self) -> None:
        title, start = f"Save the {self._noun}", str(Path.home())
        name, _ = QFileDialog.getSaveFileName(self, title, start, f"*{shelf.SUFFIX}")
        if name:
            with reporting_errors(self, f"The {self._noun} was not saved there"):
                self._draft.save_as(shelf.as_pack_path(name))
                self.save()
