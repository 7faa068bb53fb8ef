"""Widgets made from a game's house rules, and from its packs."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, Signal, SignalInstance
from PySide6.QtWidgets import QButtonGroup, QFileDialog, QSpinBox, QWidget

from coldopen.engine.packs import Pack
from coldopen.errors import InvalidInput
from coldopen.games import Game
from coldopen.packs.reading import read_pack
from coldopen.packs.shelf import model_of, packs_for, unreadable
from coldopen.storage.folders import stories_folder
from coldopen_ui.moves.choices import Radio, Tick
from coldopen_ui.widgets.basic import STRETCH, Button, column, drop_down, grow, label, row, say
from coldopen_ui.widgets.dialogs import reporting_errors
from coldopen_ui.widgets.theme import scaled

_LONGEST_LIST = 12


class HouseRule(QWidget):
    changed = Signal()

    def __init__(self, schema: dict[str, Any]) -> None:
        super().__init__()
        title, about = schema["title"], schema.get("description", "")
        self.value: Callable[[], Any]
        self.set_value: Callable[[Any], None]
        kinds = schema.get("anyOf", [schema])
        kind, optional = kinds[0], len(kinds) > 1
        if kind.get("type") == "boolean":
            tick = Tick(title, about)
            tick.toggled.connect(self.changed)
            self.value, self.set_value = tick.isChecked, tick.setChecked
            column(tick, on=self)
            return
        nothing = [None] * optional
        numbers = range(kind.get("minimum", 0), kind.get("maximum", 9999) + 1)
        none_is = schema.get("none_is", "Off")
        if "enum" in kind or len(numbers) <= _LONGEST_LIST:
            box = self._list([*nothing, *kind.get("enum", numbers)], none_is)
        else:
            box = self._number(numbers, none_is if optional else "")
        box.setAccessibleName(title)
        box.setAccessibleDescription(about)
        box.setFixedWidth(scaled(150))
        row(grow(column(label(title), label(about, "small"), gap=0)), box, margin=4, on=self)

    def _list(self, values: list[Any], none_is: str) -> QWidget:
        box = drop_down("")
        for each in values:
            box.addItem(none_is if each is None else str(each).replace("_", " ").capitalize())
        self.set_value = lambda value: box.setCurrentIndex(values.index(value))
        box.currentIndexChanged.connect(self.changed)
        self.value = lambda: values[box.currentIndex()]
        return box

    def _number(self, numbers: range, none_is: str) -> QWidget:
        box = QSpinBox(minimum=numbers[0] - bool(none_is), maximum=numbers[-1])
        box.setSpecialValueText(none_is)
        self.set_value = lambda value: box.setValue(box.minimum() if value is None else value)
        box.valueChanged.connect(self.changed)
        self.value = lambda: box.value() if box.value() in numbers else None
        return box


class Part(NamedTuple):
    """One rule of the choice, which setup reads and sets like any other."""

    value: Callable[[], bool]
    set_value: Callable[[Any], None]
    changed: SignalInstance


class RuleChoice(QWidget):
    """Several rules as one question: none of them, the first, the first two, and so on."""

    changed = Signal()

    def __init__(self, schemas: dict[str, dict[str, Any]]) -> None:
        super().__init__()
        choice = next(iter(schemas.values()))["choice"]
        answers = [Radio(choice["label"], choice["detail"])]
        answers += [Radio(schema["title"], schema["description"]) for schema in schemas.values()]
        self._group = QButtonGroup(self)
        for number, answer in enumerate(answers):
            self._group.addButton(answer, number)
        answers[0].setChecked(True)
        self._group.idToggled.connect(self.changed)
        self.parts = {
            name: Part(partial(self._reaches, number), partial(self._set, number), self.changed)
            for number, name in enumerate(schemas, 1)
        }
        column(6, label(choice["title"].upper(), "eyebrow"), *answers, 6, gap=2, on=self)

    def _reaches(self, number: int) -> bool:
        return self._group.checkedId() >= number

    def _set(self, number: int, on: Any) -> None:
        if bool(on) != self._reaches(number):
            self._group.button(number if on else number - 1).setChecked(True)


class PackChooser(QWidget):
    """Offers the game's own packs, those in the stories folder, and any other file."""

    def __init__(self, game: Game, last: Path | None = None) -> None:
        super().__init__()
        self._game, noun = game, game.pack_noun
        self.box, self._about = drop_down(noun.capitalize()), label(look="small")
        self.warning, self.unlisted = label(look="problem"), label(look="gold")
        other = Button("Use a file…", self._browse, "quiet")
        head = row(label(f"THE {noun.upper()}", "eyebrow", wrap=False), STRETCH, other, gap=0)
        column(head, self.box, self._about, self.warning, self.unlisted, gap=4, on=self)
        self.box.currentIndexChanged.connect(self._describe)
        self.box.activated.connect(self._chosen_by_hand)
        self._by_hand = False
        self._packs: dict[Path, Pack] = {}
        """In the order of the list."""
        self._list()
        if last:
            with suppress(InvalidInput):
                self.box.setCurrentIndex(self._add(last))

    @property
    def path(self) -> Path:
        return Path(self.box.currentData())

    @property
    def chosen(self) -> Pack:
        return self._packs[self.path]

    @property
    def title(self) -> str:
        return _title(self.chosen)

    def use(self, path: Path) -> None:
        with reporting_errors(self, f"That {self._game.pack_noun} cannot be used"):
            self.box.setCurrentIndex(self._add(path))
            self._chosen_by_hand()
            self._describe()

    def suggest(self, played: Collection[str]) -> None:
        """Move on to a pack whose title is not among these, and to a blank one as a last resort."""
        titles = [_title(pack) for pack in self._packs.values()]
        fresh = [place for place, title in enumerate(titles) if title not in played]
        now = self.box.currentIndex()
        if fresh and not self._by_hand and not (now in fresh and titles[now]):
            self.box.setCurrentIndex(min(fresh, key=lambda place: not titles[place]))

    def _chosen_by_hand(self) -> None:
        self._by_hand = True

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._list()  # they may be back from editing a file
            self._describe()
        return super().event(event)

    def _list(self) -> None:
        for path, pack in packs_for(self._game):
            if path not in self._packs:
                self._packs[path] = pack
                self.box.addItem(self._name(path), path)
        say(self.unlisted, unlisted_packs())

    def _add(self, path: Path) -> int:
        """Its place in the list, where it appears only once."""
        self._read(path)
        place = list(self._packs).index(path)
        if place == self.box.count():
            self.box.addItem(self._name(path), path)
        return place

    def _name(self, path: Path) -> str:
        """Its title, and its file's name where that is needed to tell which it is."""
        title = self._packs[path].title
        earlier = takewhile(lambda other: other != path, self._packs)
        shared = any(_title(self._packs[other]) == title for other in earlier)
        listed = path in self._game.packs or path.parent == stories_folder()
        return title if listed and not shared else f"{title} ({path.name})"

    def _read(self, path: Path) -> Pack:
        self._packs[path] = read_pack(path, model_of(self._game))
        return self._packs[path]

    def _describe(self) -> None:
        try:
            about, warning = self._read(self.path).about, ""
        except InvalidInput as error:
            about, warning = "", str(error)
        else:
            self.box.setItemText(self.box.currentIndex(), self._name(self.path))
        say(self._about, about)
        say(self.warning, warning)

    def _browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Use a file", str(stories_folder()), "*.toml")
        if name:
            self.use(Path(name))


def unlisted_packs() -> str:
    """So that no pack in the stories folder leaves the list without a word."""
    causes = list(unreadable())
    if not causes:
        return ""
    more = f" {len(causes) - 1} more cannot be read." if causes[1:] else ""
    return f"Not listed: {causes[0]}{more}"


def _title(pack: Pack) -> str:
    """Empty for a blank one."""
    return "" if pack.blank else pack.title
