"""Hand a document to the writer of a format, loading that writer alone."""

from importlib import import_module

from coldopen.export import json
from coldopen.export.document import Document
from coldopen.export.formats import Format, Paper, Progress, unwatched
from coldopen.export.layout import lay_out


def render(document: Document, kind: Format, paper: Paper, progress: Progress = unwatched) -> bytes:
    if kind.writer == "json":
        return json.write(document, progress)
    writer = import_module(f"coldopen.export.{kind.writer}")
    written: bytes = writer.write(lay_out(document, progress), progress, *[paper] * kind.paged)
    return written
