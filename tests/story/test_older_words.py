"""Two stories that format 1's release wrote, with twins and names in them. Never rewrite them.

The Hangover: a holiday drawn, rewound and drawn again; a detail undone to mend a typo, and another
undone and typed over; Zebedee bought with a name alone, and Quillon with words too.
Don't Turn Your Back: the Threat and the notes confirmed unchanged; orders undone and given again;
an agent renamed Zebedee by the table.
"""

import shutil
from pathlib import Path

import pytest

from coldopen.journal.journal import strikable
from coldopen.story.story import Story
from tests.story.test_refills import FIRST, exported, on_disk, set_aside, strike


@pytest.fixture
def story(game, tmp_path):
    saved = Path(__file__).with_name("format-1") / f"{game}.coldopen"
    with Story.open(Path(shutil.copy(saved, tmp_path))) as story:
        yield story


@pytest.mark.parametrize("game", ["hangover"])
def test_what_was_drawn_twice_is_one_passage_and_what_was_undone_is_set_aside(story):
    assert set_aside(story) == [FIRST, "A piano falls down the stairs"]
    holiday = story.state.premise["holiday"].text
    drawn = story.texts.body(holiday)
    story.strike(holiday)
    assert drawn not in strikable(story.journal(None)).values()
    for words in ("Xanthe the goat", FIRST, "A piano"):
        strike(story, words)
        assert not on_disk(story, words)
    assert not on_disk(story, "Xanthe")
    assert "The lift is full of eels" in str(exported(story))


@pytest.mark.parametrize("game", ["dtyb"])
def test_orders_the_threat_and_the_briefing_lose_their_twins(story):
    for words in ("Xanthe", story.view(None).threat, story.texts.body(story.state.briefing)[:40]):
        strike(story, words)
        assert not on_disk(story, words)
    assert story.players == ["Mia", "Ben"]


@pytest.mark.parametrize(
    ("game", "names"), [("hangover", ["Zebedee", "Quillon"]), ("dtyb", ["Zebedee"])]
)
def test_it_gains_the_names_that_its_journal_left_out(story, names):
    scenes = str(exported(story, story_only=True)["scenes"])
    assert [name for name in names if name in scenes] == names
