"""Changes to who's who and where. Anyone may make them. None is a move, and undo leaves them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Final

from coldopen.engine.boards import Board, BoardCard, Cell, Edit, Section, picture_cell
from coldopen.engine.figures import LINE_LIMIT, Blocking, Figure, Kind, Note, is_photo
from coldopen.engine.state import GameState
from coldopen.errors import InvalidInput
from coldopen.journal.scenes import SceneId
from coldopen.service.changes import Change, Writer
from coldopen.service.drafts import Drafts
from coldopen.storage.drafts import Receipts
from coldopen.storage.texts import new_passage
from coldopen.story.story import Story
from coldopen.story.whos_who import WhosWho, christen
from coldopen.words import EVERYONE, NAME_LIMIT, TextId, accept, joined, quote, quoted_in
from coldopen.words.search import folded

TITLE: Final = "Who’s who"
PREFIX: Final = "figures."
"""Of its sections' names, which no seat's own board has."""
_MOST: Final = 500
_MERGE: Final = {"cue": "merge", "cue_label": "Same as its namesake"}
_STRAY: Final = re.compile(r"^[\s,;:.!?”)]+|[\s,;:“(、。，]+$|(?<=\w{3})[.!?]+(?=”?$)")


def _section(kind: Kind, title: str, question: str, name: str, line: str) -> Section:
    cells = (
        Cell(name="name", label="Name", limit=NAME_LIMIT, example=name, required=True),
        Cell(name="line", label="In a line", limit=LINE_LIMIT, example=line),
        picture_cell(kind),
    )
    return Section(
        name=PREFIX + kind,
        title=title,
        lane=int(kind == "place"),
        shape="list",
        cells=cells,
        question=question,
        most=_MOST,
        compact=True,
    )


_SECTIONS: Final = (
    _section("person", "People", "Who else is in this scene?", "A name", "Who are they?"),
    _section("place", "Places", "Are we somewhere new?", "A name", "What is it like?"),
)


class Figures:
    def __init__(
        self, story: Story, writer: Writer, drafts: Drafts, known: Callable[[], WhosWho]
    ) -> None:
        self._story, self._writer, self._drafts, self._known = story, writer, drafts, known
        self._built: tuple[WhosWho, Board] | None = None

    def board(self) -> Board:
        """With its phrases not yet filled in. The newest come first, after the players' own."""
        known = self._known()
        if not self._built or self._built[0] is not known:
            sections = tuple(self._filled(section, known) for section in _SECTIONS)
            self._built = known, Board(lanes=(1, 1), sections=sections)
        return self._built[1]

    def add(
        self, kind: Kind, name: str, entry: int | None = None, receipt: str | None = None
    ) -> str:
        """Put someone or somewhere in the scene of that entry, or the open one. Gives their key."""
        name, entries = _accept_name(name), self._story.entries
        row = entries.get(entry) if entry else None
        scene = (row.moved_to or row.scene) if row else ""
        with self._changing(receipt) as state:
            key = self._find(kind, name) or self._make(state, kind, self._public(name), scene)
            self._block(state, kind, key, scene)
        return key

    def unnamed(self) -> dict[int, Figure]:
        """Those who have no name yet, by the entry that brought them into the story."""
        known, rows = self._known(), self._story.entries.rows
        return {
            row.id: one
            for one in known.all
            if not one.named
            for text in quoted_in(known.phrases[one.key].line)
            if (row := rows.of_text(text))
        }

    def name(self, key: str, name: str, receipt: str | None = None) -> None:
        edit = self._edit("write", key, _accept_name(name))
        self.apply(edit.model_copy(update={"cell": "name"}), self._public, receipt)

    def set_picture(self, key: str, picture: str, receipt: str | None = None) -> None:
        self.apply(self._edit("picture", key, picture), self._public, receipt)

    def bring_in(self, section: Section, card: BoardCard, receipt: str | None) -> None:
        """From a seat's own board, with its phrases. The table gets its own wording of each."""
        kind, texts = section.pictured, self._story.texts
        assert kind

        def public(cell: str) -> TextId | None:
            told = (n for n in quoted_in(card.values[cell]) if not texts.withdrawn(n))
            text = next(told, None)
            return text and texts.add(texts.body(text), EVERYONE, texts.passage(text))

        with self._changing(receipt) as state:
            if not (name := public("name")):
                raise InvalidInput("Give that card a name first.")
            if not (key := self._find(kind, texts.body(name))):
                key = self._make(state, kind, name)
                _note(state, key, line=public("line"))
                if picture := card.values["picture"]:
                    _note(state, key, picture=picture)
            _note(state, key, card=card.key)
            self._block(state, kind, key)

    def apply(
        self,
        edit: Edit,
        keep: Callable[[str], TextId],
        receipt: str | None,
        along: Callable[[], None] = lambda: None,
    ) -> None:
        """An edit that changes the board. `keep` makes a text of its words, if they need one."""
        board, words = self.board(), " ".join(edit.text.split())
        kind = board.section(edit.section).pictured
        assert kind
        with self._changing(receipt) as state:
            match edit.kind:
                case "add":
                    key = self._find(kind, words) or self._make(state, kind, keep(words))
                    self._block(state, kind, key)
                case "write":
                    one = self._known().phrases[edit.card]
                    text = one.name_id if edit.cell == "name" else one.line_id
                    if text and words:  # a correction, so it applies wherever the text is quoted
                        self._drafts.reword(text, words, revision=edit.cell != "name")
                    else:
                        _note(state, edit.card, **{edit.cell: keep(words)})
                case "picture":
                    picture = board.picture(edit, self._known().seed_of(edit.card))
                    _note(state, edit.card, picture=picture)
                case "enter" | "leave":
                    self._block(state, kind, edit.card, here=edit.kind == "enter")
                case "merge":
                    _merge(state, edit.card, self._namesakes(self._known())[edit.card])
                case _:
                    _note(state, edit.card, dropped=edit.kind == "drop")
            along()

    @contextmanager
    def _changing(self, receipt: str | None) -> Iterator[GameState]:
        story, state = self._story, self._story.state.draft()
        state.pictures = self._known().faces
        with self._drafts.transaction():
            yield state
            christen(story.rules, state)
            story.amend(state)
            Receipts(story.file).add(receipt)
        story.reload()
        self._writer.announce(Change("journal"))

    def _edit(self, kind: str, key: str, text: str) -> Edit:
        if not (one := self._known().get(key)) or one.cancelled:
            raise InvalidInput("That is no longer in who’s who.")
        where = {"kind": kind, "section": PREFIX + one.kind, "card": key, "text": text}
        return Edit.model_validate(where)

    def _public(self, words: str) -> TextId:
        return self._story.texts.add(words, EVERYONE)

    def _find(self, kind: Kind, name: str) -> str:
        """One of that very name is listed already, as when two people add the same newcomer."""
        listed = (one for one in self._known().all if one.kind == kind and one.named)
        return next((one.key for one in listed if folded(one.name) == folded(name)), "")

    def _namesakes(self, known: WhosWho) -> dict[str, str]:
        """For one that the group listed, the key of one of that name whom a move brought in."""
        ruled = {one.key for one in self._story.rules.figures(self._story.state)}
        named = {one.key: (one.kind, folded(one.name)) for one in known.all if one.named}
        played = {name: key for key, name in named.items() if key in ruled}
        return {key: played[n] for key, n in named.items() if n in played and key not in ruled}

    def _make(self, state: GameState, kind: Kind, name: TextId, scene: SceneId = "") -> str:
        known = self._known()
        if sum(one.kind == kind for one in known.all) >= _MOST:
            raise InvalidInput(f"There is room for {_MOST} of those at most.")
        key = f"{kind}.{new_passage()}"
        state.notes += (Note(key, kind, name, None, known.fresh(kind), self._scene(scene)),)
        return key

    def _scene(self, scene: SceneId) -> SceneId:
        entries = self._story.entries
        return scene if entries.has_scene(scene) else entries.open_scene()

    def _block(
        self, state: GameState, kind: Kind, key: str, scene: SceneId = "", *, here: bool = True
    ) -> None:
        scene = self._scene(scene)
        ruled = self._known().ruled_place(scene) if kind == "place" else ""
        others = (each for each in state.blocking if (each.scene, each.key) != (scene, key))
        state.blocking = (*others, Blocking(scene, key, here, ruled))

    def _filled(self, section: Section, known: WhosWho) -> Section:
        notes = {note.key: note for note in self._story.state.notes}
        ruled = {one.key for one in self._story.rules.figures(self._story.state)}
        here = {one.key for one in (known.now.place, *known.now.people)}

        namesakes = self._namesakes(known) if notes.keys() - ruled else {}

        def card(one: Figure) -> BoardCard:
            made = _card(known.phrases[one.key], one, one.key in here, one.key not in ruled)
            return made.model_copy(update=_MERGE) if one.key in namesakes else made

        listed = [one for one in known.all if one.kind == section.pictured]
        played = [one for one in listed if one.seat is not None]
        dropped = (known.get(key) for key, n in notes.items() if n.dropped and key not in ruled)
        return section.model_copy(
            update={
                "cards": tuple(map(card, (*played, *listed[len(played) :][::-1]))),
                "dropped": tuple(card(f) for f in dropped if f and f.kind == section.pictured),
            }
        )


def _card(phrases: Figure, shown: Figure, here: bool, own: bool) -> BoardCard:
    """Words that only stand in for a name or a line are shown as the box's example."""
    values = {"name": phrases.name * shown.named, "line": quote(phrases.line_id)}
    examples = {"name": shown.name, "line": " ".join(shown.line[:LINE_LIMIT].split())}
    player = shown.player and phrases.player
    return BoardCard(
        key=shown.key,
        values=values | {"picture": shown.picture},
        examples={cell: words for cell, words in examples.items() if words and not values[cell]},
        drawn=shown.drawn if is_photo(shown.picture) else "",
        mark=joined(" · ", (shown.fate or shown.role, player, "in this scene" * here)),
        current=here,
        droppable=own,
    ).cued(shown.kind, here)


def _accept_name(name: str) -> str:
    """A selection is rough, and takes in the marks round a name."""
    name = _STRAY.sub("", " ".join(name.split()))
    name = name if "“" in name else name.removesuffix("”")
    if tidied := accept(name, "A name", NAME_LIMIT):
        return tidied
    raise InvalidInput("A name cannot be empty.")


def _merge(state: GameState, key: str, into: str) -> None:
    """The listed one is dropped whole, so it can be put back."""
    notes = {note.key: note for note in state.notes}
    listed, own = notes[key], notes.get(into, Note(into))
    picture = own.picture or listed.picture * (not is_photo(state.pictures.get(into, "")))
    _note(state, into, line=own.line or listed.line, picture=picture, card=listed.card)
    _note(state, key, dropped=True)
    placed = {each.scene for each in state.blocking if each.key == into}
    theirs = (each for each in state.blocking if each.key == key and each.scene not in placed)
    state.blocking = (*(replace(each, key=into) for each in theirs), *state.blocking)


def _note(state: GameState, key: str, **fields: Any) -> None:
    """One that is dropped goes last, so that the latest can be put back first."""
    notes = {note.key: note for note in state.notes}
    note = notes.pop(key) if fields.get("dropped") else notes.get(key, Note(key))
    state.notes = tuple((notes | {key: replace(note, **fields)}).values())
