"""The buttons over a name that is selected in the journal, which put it in who's who."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from coldopen.engine.figures import Figure, Kind
from coldopen.errors import ColdOpenError
from coldopen.service.figures import Figures
from coldopen.words import NAME_LIMIT, isolated
from coldopen_ui.journal.choosing import ChoosingPage
from coldopen_ui.widgets.basic import Button, named, row
from coldopen_ui.widgets.textbox import TextBox


class NameButtons(QWidget):
    """They take no focus, so the selection and an open box outlast a click."""

    def __init__(
        self, page: ChoosingPage, box: TextBox, figures: Figures, say: Callable[[str], None]
    ) -> None:
        super().__init__(page.viewport())
        self._page, self._box, self._figures, self._say = page, box, figures, say
        self._name, self._entry = "", 0
        self._unnamed: Figure | None = None
        self.rename = Button("", partial(self._add, None), "key")
        self.person = named(Button("+ Person", partial(self._add, "person"), "key"), "Add a person")
        self.place = named(Button("+ Place", partial(self._add, "place"), "key"), "Add a place")
        for button in (self.rename, self.person, self.place):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        row(self.rename, self.person, self.place, gap=2, on=self)
        self.hide()
        for signal in (
            page.selectionChanged,
            page.written,
            page.verticalScrollBar().valueChanged,
            box.selectionChanged,
        ):
            signal.connect(self._follow)

    @property
    def _holder(self) -> ChoosingPage | TextBox:
        return self._box if self._page.open_key else self._page

    def _follow(self) -> None:
        page, holder = self._page, self._holder
        cursor = holder.textCursor()
        short = cursor.selectionEnd() - cursor.selectionStart() <= NAME_LIMIT
        self._name = " ".join(cursor.selectedText().split()) if short else ""
        if not (self._name and page.rows):
            self.hide()
            return
        start = cursor.selectionStart()
        within = page.row_of(page.open_key) or page.rows[page.number_at(start + 1)]
        self._entry = within.passage.entry if within.passage else 0
        self._unnamed = unnamed = self._figures.unnamed().get(self._entry)
        self.rename.setText(f"Name this {unnamed.kind}" if unnamed else "")
        self.rename.setVisible(bool(unnamed))
        self.adjustSize()
        cursor.setPosition(start)
        line = holder.cursorRect(cursor)
        at = page.viewport().mapFromGlobal(holder.viewport().mapToGlobal(line.topLeft()))
        top = at.y() - self.height() - 2 if at.y() > self.height() else at.y() + line.height() + 2
        self.move(QPoint(max(0, min(at.x(), page.viewport().width() - self.width())), top))
        self.show()
        self.raise_()

    def _add(self, kind: Kind | None) -> None:
        name, holder = self._name, self._holder
        try:
            if kind:
                self._figures.add(kind, name, self._entry)
            elif self._unnamed:
                self._figures.name(self._unnamed.key, name)
        except ColdOpenError as error:
            self._say(str(error))
            return
        (cursor := holder.textCursor()).clearSelection()
        holder.setTextCursor(cursor)
        self._say(f"{isolated(name)} is in Story > Who’s who.")
