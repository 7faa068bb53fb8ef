"""The whole journal, to search and to put right."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError
from coldopen.journal.scenes import Passage, Scene, passages
from coldopen.service import LAPTOP, Draft, Typing
from coldopen.words import NAME_LIMIT, TABLE, isolated
from coldopen.words.search import folded
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import STRETCH, Button, column, drop_down, grow, label, row
from coldopen_ui.widgets.dialogs import Dialog, showing_errors
from coldopen_ui.widgets.textbox import TextBox

_ASIDE = "Set aside: deleted, undone or told again"
_LINK = Qt.ItemDataRole.UserRole


class JournalEditor(Dialog):
    """An edit is saved on leaving it. Until then it is kept as a draft."""

    def __init__(self, parent: QWidget, controller: Controller, link: str) -> None:
        super().__init__(parent, "Journal")
        self._service, self._drafts = controller.service, controller.service.drafts
        self._editing = controller.service.editing
        self._things: dict[str, Scene | Passage] = {}
        self._items: dict[str, QTreeWidgetItem] = {}
        self._aside: set[str] = set()
        self._people: list[Person | None] = []
        self._link = ""
        self._build()
        self._list(link)
        # Listing waits for the click that saved an entry to be done with its item.
        self._listing = QTimer(self, singleShot=True, interval=0)
        self._listing.timeout.connect(self._catch_up)
        controller.draft_changed.connect(self._show_words)
        for signal in (controller.changed, controller.journal_changed):
            signal.connect(self._changed)
        (self.box if link else self.search).setFocus()
        self.fit(1040, 640)

    def _build(self) -> None:
        self.search = QLineEdit(placeholderText="Search the journal", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the journal")
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setAccessibleName("Scenes and entries")
        self.name = QLineEdit(placeholderText="Give this scene a name", maxLength=NAME_LIMIT)
        self.name.setAccessibleName("The scene’s name")
        self.speaker, self.box = drop_down("Speaker"), TextBox("The entry")
        self.box.setStyleSheet(f"font-family: '{theme.SERIF}'")
        self.earlier = drop_down("Earlier wordings")
        self.earlier.setPlaceholderText("Earlier wordings")
        self._title, self.problem = label(look="heading"), label(look="problem")
        self.add = Button("Add to this scene", self._add, "primary")
        self.delete = Button("Delete", self._delete)
        self.restore = Button("Bring it back", self._restore, "primary")
        foot = row(
            self.delete, self.earlier, STRETCH, self.add, self.restore, Button("Done", self.reject)
        )
        right = column(self._title, self.name, self.speaker, self.box, self.problem, foot)
        row(grow(column(self.search, self.tree), 4), grow(right, 5), gap=18, margin=18, on=self)
        self.search.textChanged.connect(self._filter)
        self.tree.currentItemChanged.connect(self._picked)
        self.box.textChanged.connect(self._keep)
        self.box.submitted.connect(lambda: self._add() if self.add.isVisible() else self.reject())
        self.earlier.activated.connect(lambda: self.box.setText(self.earlier.currentData()))

    def done(self, result: int) -> None:
        # A second try closes it anyway: the words are safe in the draft.
        if not self.problem.isHidden() or self._save():
            self._link = ""
            super().done(result)

    def _list(self, link: str) -> None:
        self._link = ""
        last = self._fill_the_tree()
        self.tree.setCurrentItem(self._items.get(link) or self._items[last])

    def _fill_the_tree(self) -> str:
        """Gives the link of the last scene."""
        journal = self._service.story.journal(None)
        scenes, aside = journal.scenes(), [*journal.set_aside(), *journal.retold()]
        self._aside = {f"entry/{passage.entry}" for passage in aside}
        self._things, self._items = {}, {}
        with QSignalBlocker(self.tree):
            self.tree.clear()
            for scene in scenes:
                top = self._branch(scene.title, passages([scene]))
                self._enter(f"scene/{scene.id}", scene, top)
            if aside:
                self._branch(_ASIDE, aside)
        self._filter()
        return f"scene/{scenes[-1].id}"

    def _changed(self) -> None:
        self._show_words()
        self._listing.start()

    def _catch_up(self) -> None:
        """Play goes on at the phones. What is open stays open, with its caret."""
        if not self._link:
            return
        link, before, bar = self._link, self._things[self._link], self.tree.verticalScrollBar()
        scrolled, last = bar.value(), self._fill_the_tree()
        if now := self._things.get(link):
            with QSignalBlocker(self.tree):
                self.tree.setCurrentItem(self._items[link])
            self.tree.doItemsLayout()
            bar.setValue(scrolled)
            given = isinstance(before, Passage) and self._person == before.person
            self._show_the_rest(now.person if given and isinstance(now, Passage) else self._person)
        else:
            self._link = ""
            self.tree.setCurrentItem(self._items[self._joined_to(before) or last])

    def _joined_to(self, gone: Scene | Passage) -> str:
        passage_of = self._service.story.journal(None).origin
        wanted = passage_of(gone.text_id) if isinstance(gone, Passage) else None
        told = ((k, t) for k, t in reversed(self._things.items()) if isinstance(t, Passage))
        return next((link for link, thing in told if passage_of(thing.text_id) == wanted), "")

    def _branch(self, title: str, told: list[Passage]) -> QTreeWidgetItem:
        top = QTreeWidgetItem(self.tree, [title])
        top.setFont(0, theme.font(theme.scaled(16), 700))
        top.setExpanded(True)
        for passage in told:
            if not passage.struck:
                item = QTreeWidgetItem(top, [_summary(passage)])
                self._enter(f"entry/{passage.entry}", passage, item)
        return top

    def _enter(self, link: str, thing: Scene | Passage, item: QTreeWidgetItem) -> None:
        self._things[link], self._items[link] = thing, item
        item.setData(0, _LINK, link)

    def _filter(self) -> None:
        wanted = folded(self.search.text()).split()
        for link, item in sorted(self._items.items(), reverse=True):  # scenes before entries
            thing, top = self._things[link], item.parent()
            words = f"{thing.speaker} {thing.text}" if isinstance(thing, Passage) else thing.title
            words = folded(f"{top.text(0) if top else ''} {words}") if wanted else ""
            item.setHidden(not all(word in words for word in wanted))
            if top and not item.isHidden():
                top.setHidden(False)

    def _picked(self, item: QTreeWidgetItem | None) -> None:
        if item and (link := item.data(0, _LINK)):
            self._save()
            self._open(link)

    def _open(self, link: str) -> None:
        thing, self._link = self._things[link], link
        scene = thing if isinstance(thing, Scene) else None
        self._title.setText(scene.heading if scene else "Edit the entry")
        self.name.setText(scene.name if scene else "")
        self.box.setPlaceholderText("Add something that was told in this scene…" if scene else "")
        draft = self._box_of(link)
        self.box.start_again(draft.text)
        self._show_words()
        self.problem.hide()
        teller = draft.speaker if draft.has_words else self._service.people[0]
        self._show_the_rest(thing.person if isinstance(thing, Passage) else teller)

    def _show_the_rest(self, speaker: Person | None) -> None:
        story, link, thing = self._service.story, self._link, self._things[self._link]
        passage = thing if isinstance(thing, Passage) else None
        self._people = list(dict.fromkeys([*self._service.people, speaker, None]))
        self.speaker.clear()
        for person in self._people:
            self.speaker.addItem(story.reader(None).name(person) if person else TABLE)
        self.speaker.setCurrentIndex(self._people.index(speaker))
        self.earlier.clear()
        for wording in story.journal(None).other_wordings(passage.text_id) if passage else ():
            self.earlier.addItem(" ".join(wording[:80].split()), wording)
        for widget, shown in (
            (self.name, not passage),
            (self.add, not passage),
            (self.earlier, self.earlier.count()),
            (self.delete, passage and link not in self._aside),
            (self.restore, link in self._aside),
        ):
            widget.setVisible(bool(shown))

    @property
    def _person(self) -> Person | None:
        return self._people[self.speaker.currentIndex()]

    def _keep(self) -> None:
        self.problem.hide()
        thing, typing = self._things[self._link], Typing(self._box_of(self._link), self.box.text())
        if isinstance(thing, Passage):
            self._editing.type(thing.entry, typing, LAPTOP.key)
        else:
            self._drafts.type(typing, LAPTOP.key, self._person)

    def _box_of(self, link: str) -> Draft:
        thing = self._things[link]
        return (
            self._editing.box(thing.entry) if isinstance(thing, Passage) else self._drafts.get(link)
        )

    def _show_words(self) -> None:
        """Speech or a phone may change the passage while it is open here."""
        if not self._link:
            return
        try:
            draft = self._box_of(self._link)
        except ColdOpenError:  # it has just been joined to another
            self._catch_up()
        else:
            self.box.show_words(draft.text, draft.awaited)

    def _save(self) -> bool:
        thing = self._things.get(self._link)
        self.problem.hide()
        if isinstance(thing, Scene) and self.name.text() != thing.name:
            with showing_errors(self.problem):
                self._service.name_scene(thing.id, self.name.text())
                thing.name = self.name.text()
        elif isinstance(thing, Passage):
            with showing_errors(self.problem):
                if self._editing.box(thing.entry).live:
                    self._editing.save(thing.entry)
                if self._person != thing.person:
                    self._editing.give_to(thing.entry, self._person)
        return self.problem.isHidden()

    def _add(self) -> None:
        scene, link = self._things[self._link], self._link
        if isinstance(scene, Scene) and self._save():
            with showing_errors(self.problem):
                self._editing.add_to_scene(self._person, scene.id)
                self._list(link)

    def _delete(self) -> None:
        passage = self._things[self._link]
        if isinstance(passage, Passage):
            with showing_errors(self.problem):
                self._editing.delete(passage.entry)
                self._list(self._link)

    def _restore(self) -> None:
        passage = self._things[self._link]
        if isinstance(passage, Passage) and self._save():
            with showing_errors(self.problem):
                self._editing.restore(passage.entry)
                self._list(self._link)


def _summary(passage: Passage) -> str:
    return f"{isolated(passage.speaker or TABLE)}: {isolated(' '.join(passage.text[:200].split()))}"
