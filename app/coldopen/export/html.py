"""One web page that needs no network and no script."""

from base64 import b64encode
from functools import cache

from jinja2 import Environment, FunctionLoader, StrictUndefined

import coldopen_resources
from coldopen.export.blocks import Book, media_type
from coldopen.export.formats import Progress


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FunctionLoader(lambda name: coldopen_resources.read(f"export/{name}")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    return environment


def write(book: Book, progress: Progress) -> bytes:
    sources = {
        name: f"data:{media_type(name)};base64,{b64encode(contents).decode()}"
        for name, contents in book.files.items()
    }
    page = templates().get_template("page.html")
    style = coldopen_resources.read("export/book.css")
    looks = {"style": style, "source": sources.get, "link": "#{}".format}
    return page.render(book=book, blocks=book.each(progress), **looks).lstrip().encode()
