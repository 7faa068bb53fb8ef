"""Hand a case file to the writer of a format, loading that writer alone."""

from coldopen.export.document import Document, Progress, unwatched
from coldopen.export.formats import Format, Paper


def render(document: Document, kind: Format, paper: Paper, progress: Progress = unwatched) -> bytes:
    match kind.suffix:
        case ".pdf":
            from coldopen_ui.exporting import pdf

            return pdf.write(document, progress, paper)
        case ".docx":
            from coldopen.export import docx

            return docx.write(document, progress, paper)
        case ".html":
            from coldopen.export import html

            return html.write(document, progress)
        case ".json":
            from coldopen.export import json

            return json.write(document, progress)
        case _:
            from coldopen.export import markdown

            return markdown.write(document, progress)
