"""One web page that needs no network and no script."""

from collections.abc import Iterable, Iterator
from functools import cache

from jinja2 import Environment, FunctionLoader, StrictUndefined, Template

import coldopen_resources
from coldopen.export import document as model
from coldopen.export import pictures
from coldopen.export.document import Document, Progress
from coldopen.export.sections import Chapter, Section, sections
from coldopen.journal.scenes import Passage
from coldopen.pieces.cards import Card


class _Gallery:
    """Each picture is drawn once, at the foot of the page, and used by its id."""

    def __init__(self) -> None:
        self.shapes: dict[str, str] = {}

    def card(self, card: Card) -> str:
        return self._shown(f"card-{card}", pictures.card_shapes(card))

    def die(self, die: pictures.Die) -> str:
        return self._shown("die-{}-{}-{:d}".format(*die), pictures.die_shapes(die))

    def _shown(self, name: str, shapes: str) -> str:
        self.shapes[name] = shapes
        return name


@cache
def _template() -> Template:
    environment = Environment(
        loader=FunctionLoader(lambda name: coldopen_resources.read(f"export/{name}")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["passage"] = lambda block: isinstance(block, Passage)
    environment.tests["log"] = lambda block: isinstance(block, model.Log)
    environment.tests["dossier"] = lambda block: isinstance(block, model.Dossier)
    environment.filters["kind"] = lambda section: type(section).__name__
    return environment.get_template("case-file.html")


def _sheets(in_order: Iterable[Section]) -> Iterator[tuple[str, list[Section]]]:
    """Each with the words on its tab. A chapter has one to itself, whatever parts it holds."""
    tab, sheet = "", list[Section]()
    for section in in_order:
        in_a_chapter = section.part and sheet and isinstance(sheet[0], Chapter)
        if isinstance(section, Chapter) or (section.part != tab and not in_a_chapter):
            yield from [(tab, sheet)] if sheet else ()
            tab = (section.label or section.title) if isinstance(section, Chapter) else section.part
            sheet = []
        sheet.append(section)
    yield tab, sheet


def write(document: Document, progress: Progress) -> bytes:
    page = _template().render(
        document=document,
        parts=_sheets(sections(document, progress)),
        style=coldopen_resources.read("export/case-file.css"),
        emblem=coldopen_resources.read("export/emblem.svg"),
        gallery=_Gallery(),
        dice_of=pictures.dice_of,
        model=model,
    )
    return page.lstrip().encode()
