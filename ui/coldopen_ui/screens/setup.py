"""The screen that asks who is playing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QScrollArea, QWidget

from coldopen.demo import BOT_NAMES
from coldopen.errors import ColdOpenError, InvalidInput
from coldopen.games import Game
from coldopen.storage.folders import new_story_path
from coldopen.story.campaigns import has_campaigns
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen.words import NAME_LIMIT
from coldopen_ui.screens.campaign import CampaignChooser
from coldopen_ui.screens.help import RuleHelp
from coldopen_ui.screens.house_rules import HouseRule, PackChooser, Part, RuleChoice
from coldopen_ui.screens.seat_grips import HOW_TO_MOVE, SeatGrip
from coldopen_ui.screens.start import Felt
from coldopen_ui.widgets.basic import (
    ENTER_KEYS,
    LAID_OUT,
    STRETCH,
    Button,
    Elided,
    announce,
    column,
    frame,
    grow,
    label,
    named,
    row,
    say,
    scrolling,
)
from coldopen_ui.widgets.shortcuts import Shortcut, chord
from coldopen_ui.widgets.textbox import TextBox
from coldopen_ui.widgets.theme import scaled


@dataclass(frozen=True)
class Group:
    """What setup starts from."""

    players: Sequence[str] = ()
    practice: bool = False
    keep_out: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    after: Path | None = None
    """The story that they have just played."""
    pack: Path | None = None
    """The one that they played last. A campaign moves on from it."""
    copies: Sequence[Path] = ()
    """Those of its stories' copies that the campaign goes on from."""


class SetupScreen(Felt):
    started = Signal(object)
    """The new story."""
    left = Signal(str)
    """The players' names so far, a line each."""

    def __init__(self, game: Game, group: Group, parent: QWidget) -> None:
        super().__init__(parent)
        self.game, self._practice = game, group.practice
        self.names: list[QLineEdit] = []
        self._rows: list[QWidget] = []
        self._one_too_many = False
        self.problem, self._length = label(look="problem"), label(look="muted")
        self._full = QWidget(self)
        """It holds the focus after the last name, where no letter or space can do anything."""
        self._full.setFixedSize(0, 0)
        self.start = Button("Start the story", self._start, "primary")
        self.campaign = (
            CampaignChooser(game, group.after, group.copies) if has_campaigns(game) else None
        )
        rules = Button("How to play", lambda: RuleHelp(self, game).open())
        heading = row(label(game.title, "title", wrap=False), STRETCH, rules)
        page = QWidget(self)
        parts = column(heading, label(game.pitch, "story"), gap=10, on=page)
        forms = self._cast(group), self._choices(group)
        parts.addLayout(row(*(self._card(form, page) for form in forms), gap=16), 1)
        foot = row(
            Button("Back", self._leave), 8, grow(self._length), grow(self.problem), self.start
        )
        parts.addLayout(foot)
        page.setMaximumSize(scaled(1240), scaled(840))
        row(page, margin=24, on=self)
        self._names_changed()
        if self.pack:
            self.pack.box.currentIndexChanged.connect(self._estimate)
        self.setFocusProxy(self.names[0])
        self.names[0].selectAll()  # the last group's names are there to be typed over
        if self.campaign:
            self.campaign.changed.connect(self._follow_the_names)

    @staticmethod
    def _card(inside: QBoxLayout, page: QWidget) -> QWidget:
        card = frame("card", page)
        inside.setContentsMargins(12, 10, 12, 10)
        column(scrolling(inside, card), margin=6, on=card)
        return card

    def _cast(self, group: Group) -> QBoxLayout:
        practised = max(self.game.usual_players, 3)  # enough for one bot to help another seat
        for seat in range(practised if group.practice else self.game.players[-1]):
            role, does = self.game.role(seat)
            name = QLineEdit(placeholderText="A bot" if group.practice else "Name")
            name.setAccessibleName(f"Player {seat + 1}, {role}")
            name.setText("" if group.practice else "".join(group.players[seat : seat + 1]))
            line, about = QWidget(), column(Elided(role, "gold"), gap=0)
            if seat < len(self.game.roles):
                about.addWidget(label(does, "small"))
            row(SeatGrip(name, self.names), grow(name), 8, grow(about), gap=4, on=line)
            line.hide()
            name.textChanged.connect(self._names_changed)
            name.textChanged.connect(partial(self._spread, seat))
            self.names.append(name)
            self._rows.append(line)
        how = "Type the names clockwise, as you sit. Enter on an empty seat starts the story."
        if group.practice:
            how = "Type your name in the seat that you want to try. Bots take the empty ones."
        head = label("WHO IS PLAYING", "eyebrow"), label(how, "muted")
        moving, earlier = label(chord(HOW_TO_MOVE), "small"), filter(None, [self.campaign])
        return column(*head, *self._rows, moving, *earlier, STRETCH, gap=9)

    def _choices(self, group: Group) -> QBoxLayout:
        self.keep_out = TextBox(
            "Topics to keep out", f"Optional. Anyone can also pause, with {Shortcut.PAUSE.hint}.", 2
        )
        self.keep_out.setText(group.keep_out)
        self.pack = PackChooser(self.game, group.pack) if self.game.pack_noun else None
        schemas = self.game.rules.options_type.model_json_schema()["properties"]
        single = {n: HouseRule(schema) for n, schema in schemas.items() if "choice" not in schema}
        joint = {name: schema for name, schema in schemas.items() if name not in single}
        choice = RuleChoice(joint) if joint else None
        self.rules: dict[str, HouseRule | Part] = {**single, **(choice.parts if choice else {})}
        folded = QWidget()
        column(*(r for n, r in single.items() if not schemas[n].get("prominent")), on=folded)
        self.unfold = Button("House rules ▼")
        self.unfold.setAccessibleName("House rules")
        self.unfold.setCheckable(True)
        self.unfold.toggled.connect(partial(self._unfold, folded))
        folded.hide()
        for name, rule in self.rules.items():
            rule.set_value(group.options.get(name, schemas[name]["default"]))
            rule.changed.connect(self._estimate)
        self.hero = QLineEdit(placeholderText="Optional")
        self.hero.setAccessibleName(f"{self.game.hero}’s name")
        naming = label(self.hero.accessibleName().upper(), "eyebrow"), self.hero, 6
        return column(
            *(naming if self.game.hero else ()),
            *filter(None, (choice, self.pack)),
            *(rule for name, rule in single.items() if schemas[name].get("prominent")),
            *(6, label("TOPICS TO KEEP OUT", "eyebrow"), self.keep_out),
            *(6, row(self.unfold, STRETCH), folded, STRETCH),
            gap=6,
        )

    def _unfold(self, folded: QWidget, shown: bool) -> None:
        """On a laptop they open below the edge, where the press would seem to do nothing."""
        folded.setVisible(shown)
        self.unfold.setText("House rules ▲" if shown else "House rules ▼")
        area = next(a for a in self.findChildren(QScrollArea) if a.isAncestorOf(folded))
        if shown:
            bar = area.verticalScrollBar()
            QTimer.singleShot(LAID_OUT, self, lambda: bar.setValue(self.unfold.y() - 6))

    def _working_title(self) -> str:
        """Until the end asks for one. A campaign's stories go by their missions."""
        today = date.today()
        mission = self.pack.title if self.pack and has_campaigns(self.game) else ""
        usual = mission or f"{self.game.title}, {today.day} {today:%B %Y}"
        return f"{'Practice: ' * self._practice}{usual}"[:NAME_LIMIT]

    def _players(self) -> dict[int, str]:
        """By row. An empty one is nobody, unless it is a bot’s or the game cannot do without it."""
        names = {seat: name.text() for seat, name in enumerate(self.names)}
        for seat in reversed(range(len(self.game.roles) - 1, len(names))):
            if not (self._practice or names[seat].strip()) and len(names) - 1 in self.game.players:
                del names[seat]
        return names

    def _names_changed(self) -> None:
        """There is always room for one more name. The list never shrinks under the pointer."""
        taken = [seat + 2 for seat, name in enumerate(self.names) if name.text().strip()]
        for line in self._rows[: max([self.game.usual_players, len(self._players()), *taken])]:
            line.show()
        self._follow_the_names()
        self._estimate()

    def _spread(self, seat: int, typed: str) -> None:
        """A pasted list takes a seat for each line."""
        if not self._practice and typed.splitlines() not in ([], [typed]):
            names = list(filter(None, map(str.strip, typed.splitlines()))) or [""]
            for box, name in zip(self.names[seat:], names, strict=False):
                box.setText(name)
                box.setFocus()
            if seat + len(names) > len(self.names):
                self._say_it_is_full()

    def _say_it_is_full(self) -> None:
        self._report(f"{self.game.title} seats {len(self.names)} players at most.")

    def _follow_the_names(self) -> None:
        """Each player gets their own character, and the group a pack that is new to it."""
        if self.campaign:
            names = dict.fromkeys(self._players(), "") if self._practice else self._players()
            self.campaign.set_players(names)
            if self.pack:
                self.pack.suggest(self.campaign.past.packs_played(list(names.values())))

    def _setup(self) -> Setup:
        typed = list(self._players().values())
        bots = [seat for seat, name in enumerate(typed) if self._practice and not name.strip()]
        return Setup(
            self.game.id,
            [f"{BOT_NAMES[n]} (bot)" if n in bots else name for n, name in enumerate(typed)],
            {name: rule.value() for name, rule in self.rules.items()},
            title=self._working_title(),
            pack=self.pack.path if self.pack else None,
            keep_out=self.keep_out.text(),
            bots=bots,
            hero=self.hero.text(),
        )

    def _estimate(self) -> None:
        try:
            setup, pack = self._setup(), self.pack.chosen if self.pack else None
            self._report("", setup.house_rules().length(len(setup.players), pack))
        except InvalidInput as error:
            self._report(str(error))

    def _report(self, problem: str, length: str = "") -> None:
        say(self.problem, problem)
        self._length.setText(length)
        self._length.setVisible(not problem)
        if problem:
            announce(self, problem)

    def _start(self) -> None:
        setup = self._setup()
        try:
            if len(setup.bots) == len(setup.players):
                raise InvalidInput("Type your name in one of the seats.")
            setup.names()
            if self.campaign:
                setup = replace(setup, carry_overs=self.campaign.chosen())
            story = Story.create(new_story_path(setup.title), setup)
        except ColdOpenError as error:
            self._report(str(error))
            if self.campaign:
                self.campaign.carry_on()
            return
        self.started.emit(story)

    def _leave(self) -> None:
        typed = (name.text().strip() for name in self.names)
        self.left.emit("" if self._practice else "\n".join(filter(None, typed)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if event.key() not in ENTER_KEYS:
            if focus is self._full and event.text().isalnum():
                self._one_too_many = True
                self._say_it_is_full()
            event.ignore()
        elif focus is self._full and self._one_too_many:
            self._one_too_many = False  # this Enter only ends the name that had no seat
        elif focus is self.hero and not any(name.text().strip() for name in self.names):
            self.names[0].setFocus()
        elif isinstance(focus, QLineEdit) and focus in self.names and not self._practice:
            self._leave_seat(self.names.index(focus))
        else:
            self._start()

    def _leave_seat(self, seat: int) -> None:
        """Enter after a name never starts the story, since another name may be coming."""
        if not any(name.text().strip() for name in self.names[seat:]):
            self._start()
        elif seat + 1 < len(self.names):
            self.names[seat + 1].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            named(self._full, "Every seat is taken").setFocus()
            self._report("", "Every seat is taken. Enter starts the story.")
