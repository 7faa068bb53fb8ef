"""Hand a case file to the writer of a format. Only the PDF's loads Qt."""

from coldopen.export import json, markdown
from coldopen.export.document import Document, Progress, unwatched
from coldopen.export.formats import Format, Paper


def render(document: Document, kind: Format, paper: Paper, progress: Progress = unwatched) -> bytes:
    return {".md": markdown, ".json": json}[kind.suffix].write(document, progress)
