"""Gather a story's journal into a case file."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from coldopen.engine.events import SceneOpened, word
from coldopen.engine.packs import Pack
from coldopen.export.characters import Characters
from coldopen.export.document import Choices, Document, HouseRule, Member, PrintedScene, Secret
from coldopen.journal import scenes as journal
from coldopen.journal.order import rearranged
from coldopen.journal.reader import REMOVED
from coldopen.journal.scenes import Line, Passage
from coldopen.pictures import PHOTO
from coldopen.storage.striking import doubtful
from coldopen.story.record import Record
from coldopen.story.whos_who import WhosWho
from coldopen.words import STRUCK, TextId, isolated


def gather(record: Record, choices: Choices) -> Document:
    with record.copy(choices.without) if choices.without else nullcontext(record) as story:
        plain = _gather(story.reading(isolating=False), choices)
        doubts = doubtful(story.file, choices.secrets or bool(choices.tell))
        more: dict[str, Any] = {"photos": dict(_photos(story, plain)), "doubtful": doubts}
        if any(more.values()):
            plain = replace(plain, **more)
        if all(isolated(words) == words for _, words in story.texts.typed()):
            return plain
        return replace(_gather(story.reading(isolating=True), choices), plain=plain, **more)


def _gather(record: Record, choices: Choices) -> Document:
    read = record.journal(None, secrets=choices.secrets)
    played = read.scenes()
    told, aside = journal.passages(played), read.set_aside(played)
    if gone := _gone(aside, told, choices):
        played = read.without(gone).scenes()
    ordered, reader = played, record.reader(None).without(gone)
    characters = Characters(record, reader)
    characters.name_tellers(played)
    everyone = record.whos_who(reader=reader)
    editor = _Editor(record, choices, everyone)
    if choices.order == "story":
        ordered = journal.story_order(rearranged(played, record.rules.story_runs(record.state)))
    scenes = map(editor.scene, ordered)
    lines = [item for scene in played for item in scene.items if isinstance(item, Line)]
    endings = [line.text for line in lines if line.weight == "ending"]
    return Document(
        uuid=record.uuid,
        title=record.title,
        blurb=record.blurb,
        game=record.game,
        created=record.created,
        finished=record.finished,
        stage=record.view(None).stage,
        choices=choices,
        cast=tuple(_cast(record)),
        people=everyone.people,
        home=everyone.home,
        scenes=tuple(scene for scene in scenes if scene.items or scene.name or scene.subtitle),
        clues=tuple(map(reader.model, record.rules.clues(record.state))),
        ending=endings[-1] if endings else "",
        house_rules=tuple(_house_rules(record)),
        set_aside=tuple(passage for passage in aside if not passage.deleted),
        secrets=tuple(_secrets(record, choices)),
        pack=_pack_title(record),
        campaign=record.campaign,
        characters=characters.all,
    )


def sealed_titles(record: Record) -> list[str]:
    """What `Choices.tell` may name."""
    return list(dict.fromkeys(each.panel.title for each in _secrets(record, Choices(secrets=True))))


def _photos(record: Record, document: Document) -> Iterator[tuple[str, bytes]]:
    places = (scene.place for scene in document.scenes if scene.place)
    told = (*journal.passages(document.scenes), *document.set_aside)
    values = {each.picture for each in (document.home, *document.people, *places)}
    values |= {passage.picture for passage in told}
    for value in filter(PHOTO.fullmatch, values):
        if picture := record.picture(value, None, secrets=document.choices.secrets):
            yield value, picture.data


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

    def __init__(self, record: Record, choices: Choices, everyone: WhosWho) -> None:
        self._record, self._choices, self._everyone = record, choices, everyone
        self._stages = record.game.retelling.stages
        self._newcomers: dict[str, list[str]] = {}
        for one in everyone.people:
            self._newcomers.setdefault(everyone.first_seen(one.key), []).append(one.key)

    def scene(self, scene: journal.Scene) -> PrintedScene:
        subtitle = "" if scene.subtitle is REMOVED else scene.subtitle
        items = [
            self._line(item) if isinstance(item, Line) else self._passage(item)
            for item in scene.items
            if self._keeps(item)
        ]
        return PrintedScene(
            **vars(replace(scene, subtitle=subtitle, items=items)),
            stage=self._stage(scene),
            place=self._everyone.setting(scene.id).place,
            newcomers=tuple(self._newcomers.get(scene.id, ())),
        )

    def _stage(self, scene: journal.Scene) -> str:
        step, stages = self._record.steps[scene.step], self._stages
        opening = {journal.scene_id(step.id, n): e for n, e in enumerate(step.events)}[scene.id]
        assert isinstance(opening, SceneOpened)
        return word(stages, opening.key, **opening.args) if opening.key in stages else scene.heading

    def _line(self, line: Line) -> Line:
        return replace(line, cards=(), dice=()) if self._choices.story_only else line

    def _passage(self, passage: Passage) -> Passage:
        return replace(passage, card=None, element=None) if self._choices.story_only else passage

    def _keeps(self, item: Passage | Line) -> bool:
        return not (
            (isinstance(item, Passage) and item.struck)
            or (item.cancelled and self._choices.order == "story")
            or (isinstance(item, Line) and item.weight == "mechanics" and self._choices.story_only)
        )


def _cast(record: Record) -> Iterator[Member]:
    reader, seated = record.reader(None), record.state.cast.seats
    tables = dict.fromkeys(record.steps[step].seats for step in range(record.step + 1))
    for seat, sitting in enumerate(seated):
        for person in dict.fromkeys(table[seat] for table in tables if seat < len(table)):
            role = record.game.role(seat)[0]
            yield Member(reader.name(person), seat, role, person == sitting, person)


def _house_rules(record: Record) -> Iterator[HouseRule]:
    options = record.rules.options
    values = options.model_dump(mode="json")
    for name, rule in options.model_json_schema()["properties"].items():
        value, none_is = values[name], rule.get("none_is", "Off")
        changed = value != rule["default"]
        yield HouseRule(name, rule["title"], value, rule.get("description", ""), changed, none_is)


def _secrets(record: Record, choices: Choices) -> Iterator[Secret]:
    """A secret aside leaves no line in the journal, so it is read from the state."""
    for seat, name in enumerate(record.players) if choices.secrets or choices.tell else ():
        for panel in record.under_seal(seat):
            if choices.secrets or panel.title in choices.tell:
                yield Secret(name, panel)
