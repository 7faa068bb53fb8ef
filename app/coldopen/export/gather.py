"""Gather a story's journal into a case file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from coldopen.engine.packs import Pack
from coldopen.engine.views import Character
from coldopen.export.characters import Characters
from coldopen.export.document import (
    Choices,
    Document,
    HouseRule,
    Member,
    PrintedScene,
    Secret,
    is_mechanics,
)
from coldopen.journal import scenes as journal
from coldopen.journal.order import rearranged
from coldopen.journal.reader import REMOVED
from coldopen.journal.scenes import Line, Passage
from coldopen.story.record import Record
from coldopen.words import STRUCK, TextId, isolated


def gather(record: Record, choices: Choices) -> Document:
    plain = _gather(record.reading(isolating=False), choices)
    if all(isolated(words) == words for _, words in record.texts.typed()):
        return plain
    return replace(_gather(record.reading(isolating=True), choices), plain=plain)


def _gather(record: Record, choices: Choices) -> Document:
    read = record.journal(None, secrets=choices.secrets)
    played = read.scenes()
    told, aside = journal.passages(played), read.set_aside(played)
    if gone := _gone(aside, told, choices):
        played = read.without(gone).scenes()
    ordered, reader = played, record.reader(None).without(gone)
    characters = Characters(record, reader)
    characters.name_tellers(played)
    editor = _Editor(choices, characters)
    if choices.order == "story":
        ordered = journal.story_order(rearranged(played, record.rules.story_runs(record.state)))
    scenes = map(editor.scene, ordered)
    lines = [item for scene in played for item in scene.items if isinstance(item, Line)]
    endings = [line.text for line in lines if line.weight == "ending"]
    return Document(
        uuid=record.uuid,
        title=record.title,
        game=record.game,
        created=record.created,
        finished=record.finished,
        stage=record.view(None).stage,
        choices=choices,
        cast=tuple(_cast(record, characters.all)),
        scenes=tuple(scene for scene in scenes if scene.items or scene.name or scene.subtitle),
        clues=tuple(map(reader.model, record.rules.clues(record.state))),
        ending=endings[-1] if endings else "",
        house_rules=tuple(_house_rules(record)),
        set_aside=tuple(passage for passage in aside if not passage.deleted),
        secrets=tuple(_secrets(record)) if choices.secrets else (),
        pack=_pack_title(record),
        characters=characters.all,
    )


def _pack_title(record: Record) -> str:
    """As setup showed it. A title that is given to a plan in play is a secret."""
    pack = record.rules.pack
    return pack.title if isinstance(pack, Pack) and not pack.blank and pack.title != STRUCK else ""


def _gone(aside: Sequence[Passage], told: Sequence[Passage], choices: Choices) -> set[TextId]:
    """Texts that the case file leaves out, wherever a line or a heading quotes them too."""
    kept = {p.text_id for p in told if not (p.cancelled and choices.order == "story")}
    return {p.text_id for p in (*told, *(p for p in aside if p.deleted))} - kept


class _Editor:
    """Leaves out what the choices leave out."""

    def __init__(self, choices: Choices, characters: Characters) -> None:
        self._choices = choices
        self._characters = characters

    def scene(self, scene: journal.Scene) -> PrintedScene:
        subtitle = "" if scene.subtitle == REMOVED else scene.subtitle
        items = [
            self._line(item) if isinstance(item, Line) else self._passage(item)
            for item in scene.items
            if self._keeps(item)
        ]
        return PrintedScene(
            scene.heading, scene.name, subtitle, tuple(self._characters.with_dossiers(items))
        )

    def _line(self, line: Line) -> Line:
        return replace(line, cards=(), dice=()) if self._choices.story_only else line

    def _passage(self, passage: Passage) -> Passage:
        return replace(passage, card=None, element=None) if self._choices.story_only else passage

    def _keeps(self, item: Passage | Line) -> bool:
        return not (
            (isinstance(item, Passage) and item.struck)
            or (item.cancelled and self._choices.order == "story")
            or (is_mechanics(item) and self._choices.story_only)
        )


def _cast(record: Record, characters: Sequence[Character]) -> Iterator[Member]:
    reader, seated = record.reader(None), record.state.cast.seats
    tables = dict.fromkeys(record.steps[step].seats for step in range(record.step + 1))
    for seat, sitting in enumerate(seated):
        for person in dict.fromkeys(table[seat] for table in tables if seat < len(table)):
            name = reader.name(person)
            plays = (c.name for c in characters if c.seat == seat and c.name != c.player)
            yield Member(name, seat, record.game.role(seat)[0], person == sitting, tuple(plays))


def _house_rules(record: Record) -> Iterator[HouseRule]:
    options = record.rules.options
    values = options.model_dump(mode="json")
    for name, rule in options.model_json_schema()["properties"].items():
        value, none_is = values[name], rule.get("none_is", "Off")
        changed = value != rule["default"]
        yield HouseRule(name, rule["title"], value, rule.get("description", ""), changed, none_is)


def _secrets(record: Record) -> Iterator[Secret]:
    """A secret aside leaves no line in the journal, so it is read from the state."""
    for seat, name in enumerate(record.players):
        for panel in record.under_seal(seat):
            yield Secret(name, panel)
