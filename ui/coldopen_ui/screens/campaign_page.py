"""A campaign's page: its stories, its people and places, what is still open, and what is next."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from coldopen.errors import InvalidInput
from coldopen.games import GAMES
from coldopen.packs.reading import read_pack
from coldopen.packs.shelf import model_of
from coldopen.storage.library import Campaign, Listing
from coldopen.story.chronicle import Chronicle, Sight, chronicle
from coldopen.words import count, isolated, listed
from coldopen_ui.library import prepared, story_actions
from coldopen_ui.library.rows import day_of
from coldopen_ui.library.story_list import StoryList
from coldopen_ui.screens import campaign_cards as cards
from coldopen_ui.screens.campaign_cards import BACKDROP, PORTRAIT, Gallery, StoryTile, Tile
from coldopen_ui.screens.setup import Group
from coldopen_ui.screens.start import Felt
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    Elided,
    Part,
    column,
    empty,
    frame,
    grow,
    label,
    literal,
    named,
    row,
    scrolling,
)
from coldopen_ui.widgets.theme import compact, scaled

_SECONDS_AT_A_TIME = 0.05


class CampaignPage(Felt):
    """The whole table may read it. Only preparing shows a secret."""

    left = Signal()
    start_requested = Signal(str, object, object)
    """A game's id, the group, and the pack that has been prepared, if any."""
    prepare_requested = Signal(object)
    """The pack that has been prepared, if any."""

    def __init__(self, campaign: Campaign, library: StoryList) -> None:
        super().__init__()
        self.campaign, self.game, self._library = campaign, GAMES[campaign.latest.game], library
        self.tiles: dict[Path, StoryTile] = {}
        self._whole: Chronicle | None = None
        self._reading: Iterator[Chronicle | None] = iter(())
        self._copies: list[Path] = []
        self._paths = {story.path for story in campaign.stories}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._read_some)
        self._build()
        self._read()
        library.catalogue.changed.connect(self._follow_the_library)

    def _build(self) -> None:
        self._banner, self._body = cards.Banner(), column(gap=8)
        self._eyebrow, self._title, self._players = (
            Elided(look=x) for x in ("eyebrow", "title", "")
        )
        words = self._eyebrow, self._title, self._players
        column(STRETCH, *words, gap=0, margin=26, on=self._banner)
        inside = QWidget()
        inside.setMaximumWidth(scaled(1320))
        column(self._banner, self._body, STRETCH, on=inside)
        self.area = named(scrolling(row(inside, margin=10 if compact() else 22)), "The campaign")
        self.area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.go_on = Button("", self._go_on, "primary")
        self.prepare = Button("", lambda: self.prepare_requested.emit(self._prepared()))
        self.book = Button("Make the book", self._make_the_book)
        self.note, foot = Elided(look="muted"), frame("bar")
        self.note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        name = Button("Name it", self._name_it)
        buttons = Button("Back", self.left.emit), name, self.book, grow(self.note), self.prepare
        row(*buttons, self.go_on, margin=12, on=foot)
        column(grow(self.area), foot, gap=0, on=self)
        self.setFocusProxy(self.go_on)

    @property
    def reading(self) -> bool:
        return self._whole is None

    def group(self) -> Group:
        whole, latest = self._finished_reading(), self._latest
        return Group(
            latest.cast, False, whole.keep_out, whole.options, latest.path, copies=self._copies
        )

    def note_prepared(self, pack: Path) -> None:
        prepared.note(self._origin, pack)

    def _prepared(self) -> Path | None:
        return prepared.after(self._origin)

    @property
    def _origin(self) -> str:
        return next((story.origin for story in self._finished_reading().past.stories), "")

    @property
    def _latest(self) -> Listing:
        """Of its copies, the one that the campaign goes on from."""
        stories = self._whole.past.stories if self._whole else ()
        return stories[0].listing if stories else self.campaign.latest

    def _go_on(self) -> None:
        group = self.group()
        if self._latest.finished:
            self.start_requested.emit(self.game.id, group, self._prepared())
        else:
            self._library.open_requested.emit(self._latest.path)

    def _name_it(self) -> None:
        story_actions.name_campaign(self, self.campaign, self._changed)

    def _make_the_book(self) -> None:
        self._finished_reading()
        story_actions.export(self, self._latest, self._changed, campaign=True)

    # Reading.

    def _read(self) -> None:
        self._whole = None
        paths = [story.path for story in self.campaign.stories]
        self._reading = chronicle(self.game, paths, self._copies)
        self._show_heading()
        self._read_some()

    def _read_some(self, seconds: float = _SECONDS_AT_A_TIME) -> None:
        until = time.monotonic() + seconds
        for whole in self._reading:
            if whole:
                self._whole = whole
                self._show(whole)
            elif time.monotonic() > until:
                self._timer.start()
                return

    def _finished_reading(self) -> Chronicle:
        if not self._whole:
            self._read_some(float("inf"))
        assert self._whole
        return self._whole

    def _changed(self, story: Path | None) -> None:
        self._paths.update(filter(None, [story]))
        self._library.refresh()

    def _follow_the_library(self) -> None:
        """Its stories may have been renamed, copied or thrown away, here or by another program."""
        if self._library.catalogue.reading or not self.isVisible():
            return
        if not (now := self._library.catalogue.campaign_with(self._paths)):
            self.left.emit()
        elif now != self.campaign:
            self.campaign, self._paths = now, {story.path for story in now.stories}
            self._read()

    def _go_on_from(self, copy: Path) -> None:
        self._copies.insert(0, copy)
        self._read()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()
        self._show_heading()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self.isVisible():
            self._library.refresh()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            event.ignore()

    # Showing.

    def _show_heading(self) -> None:
        campaign, latest, noun = self.campaign, self._latest, self.game.story_noun[0]
        episode = self._whole and self._whole.episodes.get(campaign.stories[0].path)
        self._banner.sight = (
            episode.sight if episode and episode.sight.photo else Sight(campaign.cover)
        )
        self._banner.update()
        self._eyebrow.setText(f"{self.game.title} · a campaign of {campaign.length}".upper())
        self._title.setText(campaign.title)
        self._players.setText(f"Told by {listed(map(isolated, latest.cast))}")
        self.go_on.setText(f"Start the next {noun}" if latest.finished else f"Resume the {noun}")
        title = ""
        if self._whole and (pack := self._prepared()):
            with suppress(InvalidInput):  # opening it will say what is wrong
                title = read_pack(pack, model_of(self.game)).title
        self.prepare.setText("Go on preparing" if title else f"Prepare the next {noun}")
        unread = self._whole.unreadable if self._whole else 0
        notes = (
            f"{count(unread, *self.game.story_noun)} could not be read." * bool(unread),
            f"Next: “{isolated(title)}”." * bool(title),
            f"Preparing is for {self.game.roles[0][0]}’s eyes only.",
        )
        self.note.setText(" ".join(filter(None, notes)))

    def _show(self, whole: Chronicle) -> None:
        if any(tile.isAncestorOf(self.focusWidget() or self) for tile in self.tiles.values()):
            self.go_on.setFocus()
        self._show_heading()
        empty(self._body)
        numbers = self.campaign.numbers
        self.tiles = {s.path: self._tile(s, numbers[s.path], whole) for s in self.campaign.stories}
        threads = [*map(cards.loose_end, whole.threads)] or [label("Nothing. For now.", "muted")]
        people = [Tile(sight, f.name, f.fate or f.role, f.line) for f, sight in whole.people]
        places = [Tile(sight, one.name, "", one.line) for one, sight in whole.places]
        missions = Gallery([*self.tiles.values()], 230, BACKDROP)
        agents = _section("The agents", *map(cards.dossier, whole.agents), STRETCH)
        self._body.addLayout(_section(f"The {self.game.story_noun[1]}", missions))
        still_open = _section("Still open", *threads, STRETCH)
        self._body.addLayout(row(grow(agents, 3), grow(still_open, 2), gap=18))
        if people:
            self._body.addLayout(_section("The people", Gallery(people, 165, PORTRAIT)))
        if places:
            self._body.addLayout(_section("The places", Gallery(places, 230, BACKDROP)))
        before: QWidget = self.area
        for part in (part for tile in self.tiles.values() for part in (tile, tile.more)):
            self.setTabOrder(before, before := part)

    def _tile(self, story: Listing, number: int, whole: Chronicle) -> StoryTile:
        episode, about = whole.episodes.get(story.path), day_of(story.played)
        own = Sight((story.instalment and story.instalment.cover) or self.campaign.cover)
        mark = (episode and episode.ending) or story.progress
        if not episode and self.campaign.has_copies(story):
            mark, about = "Another copy", story.path.name
        name = f"{number}. {isolated(story.title)}"
        tile = StoryTile(episode.sight if episode else own, name, mark, about)
        tile.clicked.connect(partial(self._library.open_requested.emit, story.path))
        for asked in (tile.more.clicked, tile.customContextMenuRequested):
            asked.connect(lambda *_: self._pop_up(story, tile.more))
        return tile

    def menu(self, story: Listing) -> QMenu:
        menu, rivals = self._library.menu_for(story, self, self._changed), self._finished_reading()
        for used, others in rivals.past.rivals.items():
            for copy in (copy for copy in others if copy.path == story.path):
                words = f"Go on from this copy, which alone has {copy.beyond(used)}"
                menu.addSeparator()
                menu.addAction(literal(words), partial(self._go_on_from, story.path))
        return menu

    def _pop_up(self, story: Listing, under: QWidget) -> None:
        self.menu(story).popup(under.mapToGlobal(under.rect().bottomLeft()))


def _section(heading: str, *parts: Part) -> QBoxLayout:
    return column(12, label(heading.upper(), "eyebrow"), *parts, gap=10)
