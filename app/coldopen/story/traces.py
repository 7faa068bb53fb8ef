"""What a story tells later ones, without being opened whole."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from coldopen.engine.packs import Pack
from coldopen.engine.rules import CarryOver, Rules
from coldopen.engine.state import GameState
from coldopen.games import Game
from coldopen.journal.reader import Reader
from coldopen.storage.folders import stamp
from coldopen.storage.glance import glance
from coldopen.storage.texts import Texts
from coldopen.story.record import Record
from coldopen.words.search import folded


@dataclass(frozen=True, eq=False)
class Trace:
    """All of it is public but `made_up`, which is only compared."""

    path: Path
    created: datetime
    players: frozenset[str]
    """Folded, as a search folds them."""
    pack: str
    """Its title, unless it was blank."""
    made_up: str
    """If it was blank, the title of the one that was written in play, and may have been saved."""
    links: frozenset[str]
    carry_overs: tuple[CarryOver, ...]
    copies: tuple[CarryOver, ...]
    """Empty unless something has been struck."""


_known: dict[tuple[Path, str], tuple[tuple[int, int], Trace | None]] = {}
"""In memory alone: a copy on the disk would keep words that a story has since struck."""


def trace_of(path: Path, game: Game) -> Trace | None:
    """None for another game's story, or a practice. Raises StoryError if it cannot be read."""
    now, known = stamp(path), _known.get((path, game.id))
    if not known or known[0] != now:
        _known.pop((path, game.id), None)
        known = _known[path, game.id] = now, _read(path, game)
    return known[1]


def _read(path: Path, game: Game) -> Trace | None:
    kind = game.rules
    with glance(path) as story:
        if story.game != game.id or story.practice:
            return None
        if story.current:
            options = kind.options_type.model_validate_json(story.options)
            pack = kind.pack_type.model_validate_json(story.pack) if kind.pack_type else None
            state = kind.state_type.model_validate_json(story.state())
            rules = kind(options, pack, story.texts.withdrawn)
            return _trace(path, story.created, rules, state, story.texts)
    with Record.read(path) as record:  # an upgrade needs every step
        return _trace(path, story.created, record.rules, record.state, record.texts)


def _trace(
    path: Path,
    created: datetime,
    rules: Rules[Any, Any, Any, Any],
    state: GameState,
    texts: Texts,
) -> Trace:
    reader = Reader(texts, state, None)
    pack = rules.pack.title if isinstance(rules.pack, Pack) and not rules.pack.blank else ""
    return Trace(
        path,
        created,
        frozenset(folded(reader.name(person)) for person in state.cast.seats),
        pack,
        "" if pack else _made_up(rules, state, texts),
        frozenset(rules.links(state)),
        tuple(map(reader.model, rules.carry_overs(state))),
        tuple(map(reader.model, rules.copies(state) if texts.struck_count() else ())),
    )


def _made_up(rules: Rules[Any, Any, Any, Any], state: GameState, texts: Texts) -> str:
    for seat in range(len(state.cast.seats)):
        if isinstance(written := rules.own_pack(state, seat), Pack):
            return Reader(texts, state, seat).phrase(written.title)
    return ""
