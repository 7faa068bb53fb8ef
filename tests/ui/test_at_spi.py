"""The app as a screen reader on Linux meets it: another process, read and worked over AT-SPI."""

import re
import sys
from contextlib import ExitStack, closing

import pytest

from coldopen.journal.scenes import passages
from coldopen.pictures import photos
from coldopen.service import StoryService
from coldopen.story.record import Record
from coldopen_ui.system.settings import Settings
from tests.export.campaign import begin, finish
from tests.games.dtyb.test_desk import FIRST
from tests.packaging.xserver import running, until
from tests.pictures import samples
from tests.ui.screen_reader import ScreenReader, desktop
from tests.ui.test_gestures import offering

pytestmark = pytest.mark.thorough
WORKED = {"push button", "check box", "radio button", "text", "combo box", "spin button"}


@pytest.fixture
def launch(qapp, tmp_path_factory):
    Settings().set(reduced_motion=True)
    with ExitStack() as stack:

        def start(*arguments):
            variables = stack.enter_context(desktop(tmp_path_factory.mktemp("bus")))
            reader = stack.enter_context(closing(ScreenReader(variables)))
            command = [sys.executable, "-m", "coldopen_ui", *arguments]
            stack.enter_context(running(command, env=variables | {"WAKEPY_FAKE_SUCCESS": "1"}))
            return reader

        yield start


def everything(reader):
    return "\n".join(node.words for node in reader.tree(hidden_too=True))


def looked_over(reader):
    nodes = list(reader.tree())
    assert [n for n in nodes if n.role in WORKED and not n.name.strip()] == []
    assert [n.description for n in nodes if "<qt>" in n.description] == []
    return nodes


def moves(reader):
    bar = next((node for node in looked_over(reader) if node.name == "Moves"), None)
    return bar.children if bar else []


def make(reader, words):
    """Press a button, and wait for what is announced."""
    button = reader.find(words)
    reader.heard()
    reader.act(button)
    return until(reader.heard, f"an announcement after {words}")[-1]


def behind_the_curtain(reader, words):
    assert make(reader, words).startswith("Pass the laptop to")
    reader.act(reader.find("I am "))
    reader.find("Back to the table")


def test_agent_down_is_set_up_and_finished(launch, tmp_path):
    reader = launch()
    reader.act(reader.find("Play Agent Down"))
    assert [window.role for window in reader.tree().children] == ["frame"]
    for seat, name in enumerate(["Mara", "Quinn", "Tom"], 1):
        reader.write(reader.find(f"Player {seat}", "text"), name)
    looked_over(reader)
    assert make(reader, "Start the story") == "Mara, tell how the Agent dies."
    reader.write(reader.find("What was told", "text"), "I fall from the bridge.")
    make(reader, "The Agent is down")
    (path,) = (tmp_path / "library").glob("*.coldopen")
    with closing(Record.read(path)) as record:
        secret = record.state.cards[0].name
    assert secret not in everything(reader)
    assert secret in make(reader, "Mara: hold to peek")
    until(lambda: secret not in everything(reader), "the peek to end")
    while not (bar := moves(reader))[0].name.startswith("Make the book"):
        move = next((button for button in bar if "The usual move" in button.description), bar[0])
        if "eyes only" not in move.description:
            make(reader, move.name)
            continue
        assert secret not in everything(reader)
        behind_the_curtain(reader, move.name)
        form = next(n for n in looked_over(reader) if "Cancel" in [c.name for c in n.children])
        for card in [node for node in form if node.role == "check box"][-1:]:
            if "Mara" not in move.description and "checked" not in card.states:
                reader.act(card)
        make(reader, form.children[-1].name)
    with closing(Record.read(path)) as record:
        assert record.finished
        assert passages(record.journal(None).scenes())[0].text == "I fall from the bridge."
    assert re.search(r"Dealt: \w+\ufffc[♣♦♥♠] to Tom", reader.find("Scene journal", "label").text)


def test_hole_cards_are_spoken_in_a_peek_and_are_in_the_tree_at_no_other_time(launch, new_story):
    story = offering(new_story("hangover"), "call")
    hands = [[c.name for c in story.view(s).secrets[0].cards] for s in story.state.seats]
    own = hands[story.view(None).acting[0]]
    story.close()
    reader = launch(story.path)
    peek = next(node for node in reader.find("Call") and reader.tree() if "to peek" in node.name)
    cards = [card for hand in hands for card in hand]
    assert not shown(reader, cards)
    spoken = make(reader, peek.name)
    assert [card for card in cards if card in spoken] == own
    until(lambda: not shown(reader, cards), "the peek to end")


def shown(reader, secrets):
    told = everything(reader)
    return [secret for secret in secrets if secret in told]


def test_controls_plan_is_in_the_tree_only_behind_the_curtain(launch, new_story):
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    story.play(0, "orders")
    story.close()
    plan = [words for each in FIRST.objectives for words in (each.notes, each.twist)]
    reader = launch(story.path)
    reader.find("Control’s desk")
    assert not shown(reader, plan)
    behind_the_curtain(reader, "Control’s desk")
    looked_over(reader)
    assert shown(reader, plan) == plan
    reader.act(reader.find("This laptop is mine", "check box"))
    reader.act(reader.find("Back to the table"))
    unpin = reader.find("Unpin")
    until(lambda: shown(reader, plan) == plan[:2], "only the pinned notes")
    reader.act(unpin)
    until(lambda: not shown(reader, plan), "the notes to go")


def test_the_screens_that_lead_to_the_book_are_named_and_worked(launch):
    with finish(begin("Deep Water")) as story:
        service = StoryService(story)
        service.narrate(1, "I take the night train.")
        service.pictures.add_handout(
            1, photos.read(samples.saved(samples.card())).made(), "The lair"
        )
    reader = launch()

    def visit(opener, words, closer, role="push button"):
        reader.act(reader.find(opener, role))
        leave = reader.find(closer)
        until(lambda: words in "".join(node.words for node in looked_over(reader)), words)
        reader.act(leave)

    reader.act(reader.find("Open the campaign"))
    reader.find("Start the next mission")
    looked_over(reader)
    visit("Make the book", "Story only", "Close")
    reader.act(reader.find("1. "))
    reader.find("Play again")
    assert "The lair" in everything(reader)
    visit("Manuscript", "I take the night train.", "Done")
    reader.act(reader.find("Story", "menu item"))
    visit("Who’s who", "Another portrait", "Done", "menu item")
