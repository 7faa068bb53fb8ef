"""A board: cards of words that are edited in place. Rules and packs describe it, for any front end.

Every string that a player reads may be a phrase (see `coldopen.words`).
"""

from collections.abc import Callable, Container, Iterator
from typing import Literal, Self

from pydantic import Field

from coldopen import art
from coldopen.engine.figures import Kind, backdrop, checked_picture, is_photo, portrait
from coldopen.engine.model import Frozen
from coldopen.errors import InvalidInput

_CUES = {
    ("person", False): ("enter", "Bring into the scene"),
    ("person", True): ("leave", "Out of the scene"),
    ("place", False): ("enter", "Set the scene here"),
}


class Cell(Frozen):
    """A box that each card of a section has."""

    name: str
    label: str
    limit: int = 9
    example: str = ""
    stand_in: str = ""
    """Words that only keep the place, and that typing replaces."""
    required: bool = False
    prose: bool = False
    """It may have several paragraphs."""
    span: tuple[int, int] | None = None
    """The least and the most, if it holds a number."""
    picture: Kind | None = None
    """Whose picture it holds. It is chosen, and never typed."""

    def problem(self, text: str) -> str:
        words = text.strip()
        if self.span:
            least, most = self.span
            fits = words.isdecimal() and len(words) <= self.limit and least <= int(words) <= most
            return "" if fits else f"Give a whole number from {least} to {most:,}."
        if len(words) > self.limit:
            return f"This is {len(words):,} characters long; the limit is {self.limit:,}."
        return "This cannot be empty." if self.required and not words else ""


def picture_cell(kind: Kind) -> Cell:
    return Cell(name="picture", label="Portrait" if kind == "person" else "Backdrop", picture=kind)


class BoardCard(Frozen):
    key: str
    """It names this card for good, wherever it is moved, so no edit can land on another."""
    values: dict[str, str]
    mark: str = ""
    current: bool = False
    movable: bool = False
    droppable: bool = False
    examples: dict[str, str] = Field(default_factory=dict)
    """What an empty cell shows on this card, in place of its usual example."""
    drawn: str = ""
    """The picture that it had before it was given a photograph, if that is known."""
    cue: Literal["", "enter", "leave", "merge"] = ""
    """The edit that would bring it into the open scene, take it out, or join it to its namesake."""
    cue_label: str = ""

    def cued(self, kind: Kind, here: bool) -> Self:
        """A scene leaves its place only for another."""
        cue, label = _CUES.get((kind, here), ("", ""))
        return self.model_copy(update={"cue": cue, "cue_label": label})

    problems: dict[str, str] = Field(default_factory=dict)
    """Why what is typed in a cell has not been taken."""
    awaited: tuple[str, ...] = ()
    """The cells whose spoken words are on their way."""


class Section(Frozen):
    name: str
    title: str
    hint: str = ""
    lane: int = 0
    shape: Literal["sheet", "column", "list"] = "sheet"
    """A sheet is one card. So is a column, whose cells are like rows of a spreadsheet."""
    cells: tuple[Cell, ...]
    cards: tuple[BoardCard, ...] = ()
    dropped: tuple[BoardCard, ...] = ()
    """Those that can be put back, the latest last."""
    question: str = ""
    """A list asks this. The answer is the first cell of a new card."""
    asks_before: str = ""
    """The key of the card that a new one goes before. With none, it goes last."""
    answer: str = ""
    """As much of it as has been typed."""
    awaited: bool = False
    most: int = 1
    compact: bool = False
    """Its cards are a picture beside their words, without numbers or labels."""

    def cell(self, name: str) -> Cell:
        if found := next((cell for cell in self.cells if cell.name == name), None):
            return found
        raise InvalidInput("That is not on the board.")

    def card(self, key: str) -> BoardCard:
        if found := next((card for card in self.cards + self.dropped if card.key == key), None):
            return found
        raise InvalidInput("That is no longer on the board.")

    @property
    def pictured(self) -> Kind | None:
        """What its cards have a picture of, if they have one."""
        return self.cells[-1].picture

    def words(self, card: BoardCard) -> dict[str, str]:
        """The values that are typed."""
        return {cell.name: card.values[cell.name] for cell in self.cells if not cell.picture}

    def has(self, key: str) -> bool:
        return any(card.key == key for card in self.cards)


class Edit(Frozen):
    kind: Literal[
        "type", "write", "add", "move", "drop", "restore", "picture", "enter", "leave", "merge"
    ]
    """What is typed is kept as a draft. Once it is written, the card has it.

    A picture's text is its value, a kind of backdrop to draw, or nothing for the next one drawn.
    """
    section: str
    card: str = ""
    """With none, the words are the answer to the section's question."""
    cell: str = ""
    text: str = Field(default="", repr=False)
    before: str = ""
    """The card that a moved or new one goes before. With none, it goes last."""
    afresh: bool = False
    """All that the box had was typed over."""

    @property
    def place(self) -> str:
        return f"{self.section}/{self.card}/{self.cell}"


class Board(Frozen):
    lanes: tuple[int, ...]
    """The share of a wide screen that each lane takes."""
    sections: tuple[Section, ...]

    def section(self, name: str) -> Section:
        if found := next((section for section in self.sections if section.name == name), None):
            return found
        raise InvalidInput("That is not on the board.")

    def writes(self) -> Iterator[Edit]:
        """For each cell, the edit that would write what it has."""
        for section in self.sections:
            for card in section.cards:
                for cell, text in section.words(card).items():
                    yield Edit(
                        kind="write", section=section.name, card=card.key, cell=cell, text=text
                    )

    def with_drafts(self, draft: Callable[[str], str | None], awaited: Container[str] = ()) -> Self:
        """`draft` gives what has been typed at an edit's place."""
        sections = tuple(_with_drafts(section, draft, awaited) for section in self.sections)
        return self.model_copy(update={"sections": sections})

    def picture(self, edit: Edit, seed: int) -> str:
        """The value that an edit gives a card's picture. The seed is for one that has none."""
        section = self.section(edit.section)
        kind, card = section.pictured, section.card(edit.card)
        assert kind
        value = card.values.get("picture", "")
        now = art.drawing(card.drawn or value)
        if edit.text in art.KINDS and kind == "place":
            chosen = f"backdrop:{edit.text}"
            return backdrop(f"{chosen}:{now.seed}:{now.hour}" if now else chosen, seed)
        if edit.text:
            try:
                return checked_picture(kind, edit.text)
            except ValueError:
                raise InvalidInput("That is no picture for this card.") from None
        others = [c.values.get("picture", "") for each in self.sections for c in each.cards]
        if not now:
            return portrait(seed, others) if kind == "person" else backdrop("", seed)
        if is_photo(value):
            return str(now)
        if now.kind:  # which it keeps, while the hour moves on
            return str(now._replace(seed=now.seed + 1).later(1))
        return portrait(now.seed + 1, (str(now), *others))

    def changes(self, edit: Edit) -> bool:
        """Whether it would change a card. It may come late or twice, and then does nothing.

        Words that their cell cannot take change nothing either, and stay as a draft.
        """
        section = self.section(edit.section)
        if edit.kind == "move" and edit.before and not section.has(edit.before):
            _refuse("The board has changed. Try that again.")
        if edit.kind == "add":
            _refuse(_full(section) or section.cells[0].problem(edit.text))
            return True
        if edit.kind == "type" and not (edit.card or edit.cell):
            return False
        card = section.card(edit.card)
        match edit.kind:
            case "picture":
                return bool(section.pictured)
            case "enter" | "leave" | "merge":
                return card.cue == edit.kind and section.has(card.key)
            case "type" | "write":
                _refuse("A picture is not typed." if section.cell(edit.cell).picture else "")
                fits = not section.cell(edit.cell).problem(edit.text)
                return fits and edit.kind == "write" and edit.text.strip() != card.values[edit.cell]
            case "restore":
                _refuse("" if section.has(card.key) else _full(section))
                return not section.has(card.key)
            case "move":
                return card.movable and section.has(card.key) and edit.before != card.key
        return card.droppable and section.has(card.key)


def _refuse(why: str) -> None:
    if why:
        raise InvalidInput(why)


def _full(section: Section) -> str:
    full = section.shape != "list" or len(section.cards) >= section.most
    return f"There is room for {section.most} of those at most." if full else ""


def _with_drafts(
    section: Section, draft: Callable[[str], str | None], awaited: Container[str]
) -> Section:
    def typed_on(card: BoardCard) -> BoardCard:
        found = {name: draft(f"{section.name}/{card.key}/{name}") for name in card.values}
        typed = {name: text for name, text in found.items() if text is not None}
        problems = {n: why for n, text in typed.items() if (why := section.cell(n).problem(text))}
        coming = tuple(n for n in card.values if f"{section.name}/{card.key}/{n}" in awaited)
        shown = {"values": card.values | typed, "problems": problems, "awaited": coming}
        return card.model_copy(update=shown)

    cards, answer = tuple(map(typed_on, section.cards)), draft(f"{section.name}//") or ""
    coming = f"{section.name}//" in awaited
    return section.model_copy(update={"cards": cards, "answer": answer, "awaited": coming})
