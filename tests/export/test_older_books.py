"""A story from an earlier release makes the same kind of book as a new one."""

import re
import shutil
from pathlib import Path

import pytest

from coldopen.export.blocks import Heading, Paragraph
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.export.layout import lay_out
from coldopen.service.recap import recap_of
from coldopen.story.record import Record

SAVES = Path(__file__).parents[1] / "saves"


@pytest.fixture
def old(tmp_path):
    return lambda version, name: Record.read(
        Path(shutil.copy(SAVES / f"format-{version}" / f"{name}.coldopen", tmp_path))
    )


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("game", "premise", "meant"),
    [
        ("dtyb", ["The Threat"], r".* (gets through|hits trouble)\b"),
        (
            "hangover",
            ["The holiday", "The destination", "The transport", "M’s task"],
            ".* most say",
        ),
        ("agent-down", [], "The Agent steps into"),
    ],
)
def test_the_story_leads(old, version, game, premise, meant):
    with old(version, f"{game}-finished") as record:
        blocks = lay_out(gather(record, Choices())).blocks
    headings = {b.text: n for n, b in enumerate(blocks) if isinstance(b, Heading)}
    front = blocks[headings["The premise"] + 1 : headings["Who’s who"]]
    assert [block.lead for block in front if block.lead] == premise
    numbered = re.compile(r"(Objective|scene|flashback|Memory) \d")
    assert not [b for b in blocks if isinstance(b, Heading) and numbered.search(b.eyebrow + b.text)]
    quiet = [b.text for b in blocks if isinstance(b, Paragraph) and b.style == "quiet"]
    assert len([text for text in quiet if re.match(meant, text)]) >= 4
    assert not [text for text in quiet if "success" in text or "pot is" in text]


def test_a_recap_has_what_was_read_out(old):
    with old(2, "dtyb-finished") as record:
        parts = {part.title: part.lines for part in recap_of(record).parts}
    assert any("Every radio within earshot" in line for line in parts["Twists and events"])
