"""The PDF beside plain Typst, and each format on a story ten times as long.

`exports:typst` and `exports:growth` run one part alone. Each export is a process of its own, since
Typst remembers what it has set.
"""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from coldopen.demo import play_demo
from coldopen.export.blocks import Cover, Heading, Paragraph, Profile
from coldopen.export.book import gather_file
from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS
from coldopen.export.layout import lay_out
from tests.benchmarks import grown
from tests.benchmarks.measure import Result, interleaved

# Both print the time from the book's blocks to its PDF, fonts and all.
OURS = """
import sys, time, typst, font_source_sans_pro, font_source_serif_pro
from pathlib import Path
from coldopen.export import book, document, formats, layout, pdf
blocks = layout.lay_out(book.gather_file(Path(sys.argv[1]), document.Choices()))
started = time.process_time()
pdf.write(blocks, formats.unwatched, formats.PAPERS["a5"])
print(time.process_time() - started)
"""
PLAIN = """
import sys, time, typst, font_source_serif_pro
started = time.process_time()
fonts = [font_source_serif_pro.font_directory]
typst.compile(sys.argv[1], font_paths=fonts, ignore_system_fonts=True)
print(time.process_time() - started)
"""
# Milliseconds from the story's file to the book, and the megabytes that this adds at its peak.
GROWTH = """
import re, sys, time, typst, coldopen.games.dtyb.rules
from pathlib import Path
from coldopen.export import book, document, docx, epub, formats, markdown, render
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) / 1024
before, started = peak(), time.process_time()
gathered = book.gather_file(Path(sys.argv[1]), document.Choices())
render.render(gathered, formats.FORMATS[sys.argv[2]], formats.PAPERS["a5"])
print(1000 * (time.process_time() - started), peak() - before)
"""
TEMPLATE = """
#set page(paper: "a5", numbering: "1")
#set text(font: "Source Serif Pro", size: 10.2pt)
#set par(justify: true)
#outline()
#for (kind, what) in json("plain.json") {
  if kind == "heading" { heading(what) } else if kind == "text" { par(what) } else {
    image(what.at(0), width: what.at(1) * 1%)
  }
}
"""


def plain_typst(story):
    """The same words and pictures in Typst's own styles, with contents and page numbers."""
    book, folder = lay_out(gather_file(story, Choices())), story.with_suffix("")
    parts = []
    for block in book.blocks:
        pictures = [(each, 5) for each in getattr(block, "icons", getattr(block, "faces", ()))]
        if picture := getattr(block, "picture", None):
            pictures.append((picture, 25 if isinstance(block, Profile) else 100))
        parts += (("picture", (each.file, width)) for each, width in pictures)
        if isinstance(block, Cover | Heading):
            parts.append(("heading", getattr(block, "text", None) or block.title))
        elif isinstance(block, Profile):
            parts += (("text", text) for text in (block.name, *(p.text for p in block.paragraphs)))
        elif isinstance(block, Paragraph):
            parts.append(("text", f"{block.lead} {block.text}"))
    folder.mkdir()
    written = {"plain.json": json.dumps(parts).encode(), "main.typ": TEMPLATE.encode()}
    for name, contents in {**book.files, **written}.items():
        (folder / name).write_bytes(contents)
    return folder / "main.typ"


def timed(program, path):
    return 1000 * float(subprocess.check_output([sys.executable, "-c", program, path]))


def exported(story, suffix):
    return map(
        float, subprocess.check_output([sys.executable, "-c", GROWTH, story, suffix]).split()
    )


def run(only=None):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        short, long = map(Path, grown.with_steps(folder, grown.STEPS, 10 * grown.STEPS))
        play_demo(demo := folder / "demo.coldopen", "hangover", 4, 1)
        stories = (
            ("The Hangover’s demo", demo, 3),
            ("500 steps", short, 3),
            ("5,000 steps", long, 1),
        )
        for title, story, pairs in stories if only != "growth" else ():
            runs = partial(timed, OURS, story), partial(timed, PLAIN, plain_typst(story))
            yield Result(
                f"Set a PDF: {title}", *interleaved(*runs, pairs), "plain Typst", "ms", 1.5
            )
        for kind in FORMATS.values() if only != "typst" else ():
            taken = zip(exported(long, kind.suffix), exported(short, kind.suffix), strict=True)
            for pair, unit in zip(taken, ("ms", "MB"), strict=True):
                yield Result(f"Export 5,000 steps: {kind.title}", *pair, "500 steps", unit, 11)
