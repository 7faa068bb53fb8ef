"""An EPUB 3 file, with the web page's markup and a file for each chapter."""

import io
import uuid
import zipfile
from datetime import UTC
from typing import Any

import coldopen_resources
from coldopen.export import pdf
from coldopen.export.blocks import Block, Book, Cover, Heading, media_type
from coldopen.export.formats import Progress
from coldopen.export.html import templates


def write(book: Book, progress: Progress) -> bytes:
    # Many e-readers draw no SVG.
    drawn = pdf.drawings_as_png(book, progress)
    names = {name: name.replace(".svg", ".png") if name in drawn else name for name in book.files}
    files = {names[name]: drawn.get(name, contents) for name, contents in book.files.items()}
    cover = "cover.png" if drawn else names[book.cover.picture.file]
    files |= {cover: pdf.cover_picture(book, progress)} if drawn else {}
    files["book.css"] = coldopen_resources.read("export/book.css").encode()

    chapters = _chapters(book)
    links = {
        block.anchor: f"{name}#{block.anchor}"
        for name, blocks in chapters.items()
        for block in blocks
        if isinstance(block, Heading)
    }
    given = {"book": book, "source": names.get, "link": links.get}
    parts: Any = templates().get_template("epub.xml").make_module(given)
    for done, (name, blocks) in enumerate(chapters.items(), 1):
        files[name] = parts.chapter(blocks).encode()
        progress(done, len(chapters))
    # A campaign has the id of its first story, and a reading app keeps one book for each id.
    identifier = uuid.uuid5(uuid.NAMESPACE_OID, book.uuid + book.cover.title + book.cover.subtitle)
    modified = f"{book.created.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    media = {name: media_type(name) for name in files}
    files["package.opf"] = parts.package(identifier.urn, modified, media, chapters, cover).encode()
    files["navigation.xhtml"] = parts.navigation(_outline(book)).encode()

    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        package.writestr("META-INF/container.xml", parts.container().encode())
        for name, contents in files.items():
            package.writestr(f"book/{name}", contents)
    return written.getvalue()


def _chapters(book: Book) -> dict[str, list[Block]]:
    chapters: list[list[Block]] = [[]]
    for block in book.blocks:
        chapters += [[]] if isinstance(block, Heading) and block.new_page else []
        chapters[-1].append(block)
        chapters += [[]] if isinstance(block, Cover) else []
    return {f"text-{n}.xhtml": blocks for n, blocks in enumerate(filter(None, chapters), 1)}


def _outline(book: Book) -> list[tuple[Heading, list[Heading]]]:
    groups: list[tuple[Heading, list[Heading]]] = []
    for heading in book.listed:
        if heading.level == 1:
            groups.append((heading, []))
        else:
            groups[-1][1].append(heading)
    return groups
