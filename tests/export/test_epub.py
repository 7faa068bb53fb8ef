"""The e-book, as epubcheck judges it."""

import shutil
import subprocess
from pathlib import Path

from coldopen.export.book import bind, gather_file
from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS, PAPERS
from coldopen.export.gather import gather
from coldopen.export.render import render
from coldopen.service import StoryService
from tests.export.campaign import begin, campaign
from tests.export.test_awkward_text import MARKUP, SCRIPTS, TITLE
from tests.pictures.samples import noise
from tests.systems.needs import need_linux_program


def test_a_book_with_everything_in_it_passes_epubcheck(tmp_path):
    """One book, since Java takes seconds to start."""
    need_linux_program("epubcheck")
    with begin("Awkward").story as story:
        for words in (*MARKUP, *SCRIPTS):
            story.narrate(1, words)
        story.entries.name_scene(story.entries.open_scene(), TITLE)
        StoryService(story).pictures.add_handout(1, noise(), "<A> & B")
        stories = [gather_file(campaign()[0], Choices()), gather(story, Choices(secrets=True))]
    out = tmp_path / "book.epub"
    out.write_bytes(render(bind(stories, TITLE), FORMATS[".epub"], PAPERS["a4"]))
    jar = Path(shutil.which("epubcheck")).resolve()  # Debian's command is the jar itself
    quick = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"
    done = subprocess.run(
        ["java", *quick, "-jar", jar, "-w", "--failonwarnings", out], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
