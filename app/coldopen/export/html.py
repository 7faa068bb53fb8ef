"""One web page that needs no network and no script."""

from functools import cache
from itertools import groupby

from jinja2 import Environment, FunctionLoader, StrictUndefined, Template

import coldopen_resources
from coldopen.export import document as model
from coldopen.export import pictures
from coldopen.export.document import Document, Progress
from coldopen.export.sections import sections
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
    environment.filters["kind"] = lambda section: type(section).__name__
    return environment.get_template("case-file.html")


def write(document: Document, progress: Progress) -> bytes:
    page = _template().render(
        document=document,
        parts=groupby(sections(document, progress), lambda section: section.part),
        style=coldopen_resources.read("export/case-file.css"),
        emblem=coldopen_resources.read("export/emblem.svg"),
        gallery=_Gallery(),
        dice_of=pictures.dice_of,
        model=model,
    )
    return page.lstrip().encode()
