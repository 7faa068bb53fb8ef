"""Setup's choice of who comes back from earlier stories."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Event, Thread

from PySide6.QtCore import QStringListModel, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from coldopen.engine.rules import CarryOver
from coldopen.games import Game
from coldopen.storage.folders import stories_folder, stories_in
from coldopen.storage.instalments import Career
from coldopen.story.campaigns import Past, PastStory, Reading
from coldopen.words import count, isolated
from coldopen_ui.library import recent
from coldopen_ui.moves.choices import Tick
from coldopen_ui.widgets.basic import Elided, column, discard, drop_down, grow, label, row, say

MOST_IN_RESERVE = 12
"""Each is copied into the new story, in case someone wants them later."""
_MOST_TICKS = 6
_LOOK_EVERY = 10  # milliseconds


class _SeatChoice(QWidget):
    def __init__(self, seat: int, characters: QStringListModel) -> None:
        super().__init__()
        self.player, self.about = Elided("", "gold"), label(look="small")
        self.box = drop_down(f"Who player {seat + 1} plays")
        self.box.setModel(characters)
        line = row(grow(self.player), grow(self.box, 3), gap=12)
        column(line, self.about, gap=2, on=self)


class CampaignChooser(QWidget):
    """The library is read on another thread, and what it has found so far can be chosen."""

    changed = Signal()
    """More has been read. Answer it with `set_players`."""

    def __init__(self, game: Game, after: Path | None, copies: Sequence[Path] = ()) -> None:
        """`copies` stand for their stories, as `after` does."""
        super().__init__()
        self.past, self.reading = Past(game), True
        self._game, self._after = game, after
        self._copies = [*filter(None, [after]), *copies]
        self._players: Mapping[int, str] = {}
        """By their rows at setup, some of which may be empty."""
        self._picked: dict[int, str] = {}
        """The keys that a person chose for seats, "" being someone new. Others follow the names."""
        self._seated: dict[int, Career] = {}
        self._characters: list[Career] = []
        self._others: list[Career] = []
        self._library: Reading | None = None
        self._thread: Thread | None = None
        self._stopped = Event()
        self._timer = QTimer(self, interval=_LOOK_EVERY)
        self._timer.timeout.connect(self._catch_up)
        self._build()

    def _build(self) -> None:
        self._heading, self.status = label("FROM EARLIER STORIES", "eyebrow"), label(look="small")
        self._character_names, self._other_names = QStringListModel(self), QStringListModel(self)
        seats = range(len(self._game.roles) - 1, self._game.players[-1])
        self.seats = {seat: _SeatChoice(seat, self._character_names) for seat in seats}
        for seat, choice in self.seats.items():
            choice.box.activated.connect(lambda place, seat=seat: self._pick(seat, place))
        self.ticks: dict[str, Tick] = {}
        self._tick_column = column(gap=2)
        self.more = drop_down("Someone else who returns")
        self.more.setModel(self._other_names)
        self.more.activated.connect(self._add)
        self.in_use = label(look="small")
        top = self._heading, self.in_use, *self.seats.values()
        column(*top, self._tick_column, self.more, self.status, gap=6, on=self)

    def set_players(self, players: Mapping[int, str]) -> None:
        self._players = players
        self._show_choices()

    def chosen(self) -> list[CarryOver]:
        """With the group's other characters and its secrets, which can be called on in play.

        It raises StoryError if one of their stories can no longer be read.
        """
        self.stop()  # two threads must not build the same models at once
        if self.reading and self._library and self._after:  # a sequel must have all its past
            self._take(self._library.finish(), 0)
        past, group = self.past, self._group()
        seated = {list(self._players).index(seat): one for seat, one in self._seated.items()}
        ticked = [past.careers[key] for key, tick in self.ticks.items() if tick.isChecked()]
        own = (one for player in self._players.values() for one in past.own(player)[:1])
        able = [one for one in dict.fromkeys((*own, *group)) if one.player]
        reserve = [one for one in able if one not in seated.values()][:MOST_IN_RESERVE]
        unseen = [one for one in group if one.kind == "secret"][:MOST_IN_RESERVE]
        theirs = past.of_the_group((), (one.key for one in (*seated.values(), *ticked)))
        known = [one for one in past.left_by(theirs) if one.kind == "background"]
        every = past.carry_overs((*seated.values(), *ticked, *unseen, *reserve, *known))
        for place, seat in enumerate(seated):
            every[place] = every[place].model_copy(update={"seat": seat})
        return every

    def stop(self) -> None:
        """It waits for one file at most."""
        self._timer.stop()
        self._stopped.set()
        if self._thread:
            self._thread.join()

    def carry_on(self) -> None:
        self.stop()
        if not self.reading:
            return
        paths = {*stories_in(stories_folder()), *recent.remembered(), *self._copies}
        self._library = library = Reading(self._game, paths, self._copies)
        self._stopped = stopped = Event()
        # The thread holds no widget, which must never be deleted from there.
        self._thread = Thread(target=lambda: any(stopped.is_set() for _ in library), daemon=True)
        self._thread.start()
        self._timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.carry_on()

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def _catch_up(self) -> None:
        library = self._library
        assert library
        if QApplication.activePopupWidget():  # a list must not change under the pointer
            return
        unread, past = library.unread, library.past  # in this order, as the thread runs on
        if unread and (past is self.past or not past.careers):
            return
        self._take(past, unread)

    def _take(self, past: Past, unread: int) -> None:
        self.past, self.reading = past, bool(unread)
        unreadable = self._library.unreadable if self._library else 0
        if not unread:
            self._timer.stop()
        status = f"{count(unreadable, 'story', 'stories')} could not be read."
        status = status if unreadable else ""
        say(self.status, f"Reading {unread} older stories…" if unread else status)
        self._list()

    def _list(self) -> None:
        every = self.past.careers.values()
        self._characters = [kept for kept in every if kept.player]
        self._others = [kept for kept in every if kept.kind == "other"]
        names = (
            f"{isolated(kept.label)}, played by {isolated(kept.player)}"
            for kept in self._characters
        )
        self._character_names.setStringList(["Someone new", *names])
        names = (f"{isolated(kept.label)}: {kept.detail}" for kept in self._others)
        self._other_names.setStringList(["Someone else returns…", *names])
        self.more.setCurrentIndex(0)
        self.changed.emit()

    def _pick(self, seat: int, place: int) -> None:
        key = self._characters[place - 1].key if place else ""
        self._picked = {other: k for other, k in self._picked.items() if not k or k != key}
        self._picked[seat] = key
        self._show_choices()

    def _add(self, place: int) -> None:
        if place:
            self._tick(self._others[place - 1]).setChecked(True)
            self.more.setCurrentIndex(0)

    def _group(self) -> list[Career]:
        return self.past.left_by(self._campaigns())

    def _campaigns(self) -> set[PastStory]:
        keys = (career.key for career in self._seated.values())
        return self.past.of_the_group(list(self._players.values()), keys)

    def _show_copies(self) -> None:
        lines = (
            f"You go on from “{isolated(one.path.stem)}”, which alone has {one.beyond(copy)}. "
            f"The campaign’s page can go on from “{isolated(copy.path.stem)}” instead."
            for one in sorted(self._campaigns(), key=lambda story: story.begun)
            for copy in self.past.rivals[one]
            if copy.careers
        )
        say(self.in_use, "\n".join(lines))

    def _seat_characters(self) -> None:
        here = [seat for seat in self.seats if seat in self._players]
        able = {kept.key: kept for kept in self._characters}
        self._seated = {s: able[k] for s, k in self._picked.items() if s in here and k in able}
        for seat in (seat for seat in here if seat not in self._picked):
            own = self.past.own(self._players[seat], self._after)
            if free := [kept for kept in own if kept not in self._seated.values()]:
                self._seated[seat] = free[0]

    def _show_choices(self) -> None:
        self._seat_characters()
        self._show_copies()
        places = {kept.key: place for place, kept in enumerate(self._characters, 1)}
        for seat, choice in self.seats.items():
            kept, player = self._seated.get(seat), self._players.get(seat, "").strip()
            choice.setVisible(bool(places) and seat in self._players)
            choice.player.setText(player or f"Player {seat + 1}")
            choice.box.setCurrentIndex(places[kept.key] if kept else 0)
            say(choice.about, kept.detail if kept else "")
        near = [k.key for k in self._group() if k.kind == "other"][:_MOST_TICKS]
        ticked = [key for key, tick in self.ticks.items() if tick.isChecked()]
        wanted = {kept.key: kept for kept in self._others if kept.key in (*near, *ticked)}
        for key, tick in list(self.ticks.items()):
            if key not in wanted or tick.property("shows") != _shows(wanted[key]):
                discard(self.ticks.pop(key))
        for key, kept in wanted.items():
            self._tick(kept).setChecked(key in ticked)
        self.more.setVisible(len(self._others) > len(wanted))
        self._heading.setVisible(bool(self._characters or self._others))

    def _tick(self, kept: Career) -> Tick:
        if kept.key not in self.ticks:
            self.ticks[kept.key] = tick = Tick(kept.label, kept.detail)
            tick.setProperty("shows", _shows(kept))
            self._tick_column.addWidget(tick)
            tick.show()
        return self.ticks[kept.key]


def _shows(kept: Career) -> str:
    return f"{isolated(kept.label)}\n{kept.detail}"
