"""The pause that anyone may ask for, a rewind, and the striking of a passage."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QListWidgetItem, QWidget

from coldopen.journal.journal import strikable, wordings
from coldopen.storage.schema import SUFFIX
from coldopen.storage.striking import Reach, delete_damaged
from coldopen.story.story import Story
from coldopen.words import TextId, count, isolated, listed
from coldopen_ui.library.recent import is_elsewhere
from coldopen_ui.moves.choices import Tick
from coldopen_ui.story.controller import Controller
from coldopen_ui.voice.control import VoiceControl
from coldopen_ui.widgets.basic import STRETCH, Button, announce, column, label, listing, row, say
from coldopen_ui.widgets.dialogs import Dialog, ask, reporting_errors, tell
from coldopen_ui.widgets.long_text import breakable
from coldopen_ui.widgets.overlays import Cover
from coldopen_ui.widgets.pictures import image_of

if TYPE_CHECKING:
    from coldopen.listening.deliveries import Unwritten

_ABOUT = "Nobody has to say who asked, or why. Take as long as you like."
_HELD = "The last words spoken are held. Unless you strike them, going on writes them down."
_MOST_STEPS = 600
_THUMBNAIL = QSize(72, 54)
_ABOUT_REWINDING = (
    "Undo stops where cards were dealt, dice rolled or a secret shown. A rewind goes further, and "
    "the journal notes it. What was told since is set aside, and can be brought back."
)


class Pause(Cover):
    def __init__(self, parent: QWidget, controller: Controller, voice: VoiceControl) -> None:
        super().__init__(parent)
        self._controller = controller
        self.setAccessibleName("Paused")
        self._keep_out = label(look="gold")
        self.held = label()
        self.held.hide()
        voice.changed.connect(lambda: say(self.held, _HELD if voice.status.unwritten else ""))
        self.go_on = Button("Go on", lambda: controller.service.pause(False), "primary")
        self._rewind = Button("Rewind…", lambda: RewindDialog(self, controller).open())
        strike = Button("Strike a passage…", lambda: StrikeDialog(self, controller, voice).open())
        texts = label("Paused", "title"), label(_ABOUT, "muted"), self._keep_out, self.held
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(STRETCH, self.go_on, self._rewind, strike, STRETCH)
        column(STRETCH, *texts, 20, buttons, STRETCH, margin=40, on=self)

    def set_paused(self, paused: bool) -> None:
        self.setVisible(paused)
        if paused:
            topics = " ".join(self._controller.story.keep_out.split())[:600]
            say(self._keep_out, topics and f"This table keeps out: {topics}")
            self._rewind.setEnabled(self._controller.story.step > 0)
            self.cover()
            self.setFocus()  # not on a button, which a key meant for the journal would press
            announce(self, "Paused")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.accept()


class RewindDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Rewind")
        self._controller, story = controller, controller.story
        self.steps = listing("Steps, latest first", wrap=False)
        for position in range(story.step, max(0, story.step - _MOST_STEPS), -1):
            if story.continues_a_run(position):
                continue
            item = QListWidgetItem(f"{position}.  {story.step_label(position)}", self.steps)
            item.setData(Qt.ItemDataRole.UserRole, position - 1)
        self.steps.setCurrentRow(0)
        self.fresh = Tick("Deal and roll afresh", "Otherwise the same cards and dice come again.")
        self.confirm = Button("Rewind to before this step", self._rewind, "primary")
        self.confirm.setEnabled(story.step > 0)
        foot = row(STRETCH, Button("Cancel", self.reject), self.confirm)
        heading, about = label("Rewind the story?", "heading"), label(_ABOUT_REWINDING, "muted")
        column(heading, about, self.steps, self.fresh, foot, margin=20, on=self)
        self.fit(620, 560)

    def _rewind(self) -> None:
        step = self.steps.currentItem().data(Qt.ItemDataRole.UserRole)
        with reporting_errors(self, "The story was not rewound"):
            self._controller.service.rewind(step, self.fresh.isChecked(), self._controller.press())
            self.accept()


class _PictureItem(QListWidgetItem):
    """Its photo is read only when its row is drawn."""

    def __init__(self, words: str, story: Story, photo: str) -> None:
        super().__init__(words)
        self._story, self._photo = story, photo
        self._icon: QIcon | None = None
        self.setSizeHint(_THUMBNAIL + QSize(0, 12))

    def data(self, role: int) -> Any:
        if role != Qt.ItemDataRole.DecorationRole:
            return super().data(role)
        if self._icon is None:
            picture = self._story.photos.read(self._photo)
            image = picture and image_of(picture, _THUMBNAIL * 2, crop=True)
            self._icon = QIcon(QPixmap.fromImage(image)) if image else QIcon()
        return self._icon


class StrikeDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, voice: VoiceControl) -> None:
        super().__init__(parent, "Strike a passage")
        self._controller, self._voice = controller, voice
        self._choices: list[TextId | str | Unwritten] = []
        self.passages = listing("Passages, latest first")
        self.passages.setIconSize(_THUMBNAIL)
        self.passages.itemActivated.connect(self._confirm)
        self.strike = Button("Strike it…", self._confirm, "danger")
        about = (
            "You will see every wording and every story that it goes from, before anything does."
        )
        foot = row(STRETCH, Button("Done", self.reject), self.strike)
        heading = label("Strike a passage", "heading")
        column(heading, label(about, "muted"), self.passages, foot, margin=20, on=self)
        self._list()
        voice.changed.connect(self._list)
        self.fit(760, 540)

    def _list(self) -> None:
        """Words arrive while it is open, and must not move the choice to another passage."""
        story, unwritten = self._controller.story, self._voice.status.unwritten
        chosen = self._choices[self.passages.currentRow()] if self._choices else None
        rows: dict[TextId | str | Unwritten, str] = {
            held: f"Held · {isolated(held.speaker)}: {isolated(held.words)}" for held in unwritten
        }
        for passage, stories in story.left_over().items():
            where = listed(map(_named, stories))
            rows[passage] = f"Struck here earlier, and perhaps still in {where}"
        self._pictures = self._controller.service.pictures.strikable()
        every = strikable(story.journal(None)) | {t: w for t, (w, _) in self._pictures.items()}
        for text, words in sorted(every.items(), reverse=True):
            if all(held.text != text for held in unwritten):
                rows[text] = words
        self._choices = list(rows)
        self.passages.clear()
        for choice, words in rows.items():
            self.passages.addItem(self._item(choice, " ".join(words[:240].split())))
        same = (n for n, each in enumerate(rows) if chosen and _which(each) == _which(chosen))
        self.passages.setCurrentRow(next(same, 0))
        self.strike.setEnabled(bool(rows))

    def _item(self, choice: object, words: str) -> QListWidgetItem:
        photo = self._pictures.get(choice, ("", ""))[1] if isinstance(choice, int) else ""
        story = self._controller.story
        return _PictureItem(words, story, photo) if photo else QListWidgetItem(words)

    def _confirm(self) -> None:
        chosen, story = self._choices[self.passages.currentRow()], self._controller.story
        said = [chosen.words] if isinstance(chosen, tuple) else []
        if isinstance(chosen, tuple) and not chosen.text:
            StrikeQuestion(self, said, Reach(set()), lambda: self._strike_from_box(chosen)).open()
            return
        reach = story.reach_of_strike(text := _which(chosen))
        said = list(dict.fromkeys((*said, *wordings(story.journal(None), text, reach))))
        question = StrikeQuestion(self, said, reach, lambda: self._strike(text))
        if text in self._pictures:
            question.wordings.setIconSize(_THUMBNAIL)
            question.wordings.insertItem(0, self._item(text, "This picture"))
        question.open()

    def _strike_from_box(self, held: Unwritten) -> None:
        with reporting_errors(self, "The words were not struck"):
            self._voice.strike_from_box(held)
        self._voice.catch_up()

    def _strike(self, text: TextId | str) -> None:
        with reporting_errors(self, "The passage was not struck"):
            reach = self._controller.service.strike(text)
            if reach.problems:
                later = "Their words are struck as soon as Cold Open next reads them."
                tell(self, "Some copies could not be changed", "\n".join((*reach.problems, later)))
            if reach.damaged:
                self._offer_to_delete(reach.damaged)
        self._voice.catch_up()
        self._list()

    def _offer_to_delete(self, damaged: list[Path]) -> None:
        def delete() -> None:
            with reporting_errors(self, "A damaged file is still there"):
                delete_damaged(damaged)

        about = "A damaged file cannot be cleaned, so the words may still be in it."
        text = "\n".join((about, "", *map(_named, damaged)))
        ask(self, "Delete what is damaged?", text, {"Delete for good": delete}, danger=True)


class StrikeQuestion(Dialog):
    """It reads the same whether or not there is a secret wording, since the room can see it."""

    def __init__(
        self, parent: QWidget, said: list[str], reach: Reach, strike: Callable[[], None]
    ) -> None:
        super().__init__(parent, "Strike this passage?")
        self.wordings, self.stories = listing("Its wordings"), listing("Stories that will change")
        self.wordings.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.wordings.addItems(list(map(breakable, said)))
        self.stories.addItems(["This story", *map(_named, reach.stories)])
        self.stories.addItems(
            [f"{_named(path)}: damaged, so you will be asked" for path in reach.damaged]
        )
        unseen = "Any secret or unsent wording of it goes too, and so do its recordings."
        warning = (
            "Undo cannot bring it back. Exports and pack files that you have saved still hold it."
        )
        cancel, go = (
            Button("Cancel", self.reject),
            Button("Strike it for good", self.accept, "danger"),
        )
        go.clicked.connect(lambda: strike())
        heading = label("Strike this passage?", "heading")
        changed = count(1 + len(reach.stories), "story", "stories")
        words = label("THESE WORDS GO", "eyebrow"), self.wordings, label(unseen, "small")
        places = label(f"FROM {changed.upper()}, WITH BACKUPS", "eyebrow"), self.stories
        foot = label(warning, "muted"), row(STRETCH, cancel, go)
        whole = column(heading, *words, 6, *places, 6, *foot, margin=24, on=self)
        whole.setStretchFactor(self.wordings, len(said) + 1)
        whole.setStretchFactor(self.stories, self.stories.count())
        self.fit(680, 520)
        cancel.setFocus()


def _which(choice: TextId | str | Unwritten) -> TextId | str:
    """What stays the same as a held passage gets its words."""
    return (choice.text or choice.clips[0]) if isinstance(choice, tuple) else choice


def _named(story: Path) -> str:
    name = isolated(story.name.removesuffix(SUFFIX))
    return f"{name}, in {isolated(str(story.parent))}" if is_elsewhere(story) else name
