"""Make a release's fixtures: `python -m tests.saves.make [FOLDER]`."""

import json
import shutil
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from coldopen.bots import random_move, sensible_move
from coldopen.demo import BOT_NAMES, play_out
from coldopen.engine.boards import Edit
from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen.service import StoryService
from coldopen.service.editing import Seen
from coldopen.service.manuscript import BLURB_KEY
from coldopen.storage import schema
from coldopen.story.record import Record
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.pictures.samples import noise
from tests.saves.records import contents, views_text
from tests.service.hands import delete_entry, edit_entry, fill, form_of, to_box, type_in

DRAFT = "An unfinished sent"
HEARD, LATE, DROPPED = "Words that nobody has checked", "Words that came late", "A dropped plan"
DOUBTFUL = "Words that either may have said"
KINDS = ("half-played", "finished", "random-finished", "varied-finished")
_HALF = {"agent-down": 12, "hangover": 45, "dtyb": 19}
_SHORT = {"holiday_rounds": 2, "blackout_rounds": 3, "pot_prices": True}
_HOUSE_RULES = {
    ("agent-down", "varied-finished"): {"real_cards": True},
    ("agent-down", "random-finished"): {"real_cards": True, "blind_memories": True},
    ("hangover", "random-finished"): {**_SHORT, "real_cards": True, "quick_hand": True},
    ("dtyb", "random-finished"): {"helpers_share": True, "starting_menace": 4},
    ("hangover", "finished"): {**_SHORT, "real_cards": True},
    ("hangover", "varied-finished"): {**_SHORT, "real_cards": True, "real_chips": True},
    ("dtyb", "varied-finished"): {"most_helpers": 2, "helpers_share": True},
}
_DETOURS = {
    "hangover": [("buy:scene", {}), ("real_blackjack", {})],
    "dtyb": [
        ("call", {"obstacle": "A locked door"}),
        ("help", {}),
        ("roll", {}),
        ("correct_bowls", {"bowl": 1}),
        ("recruit", {}),
        ("correct_bowls", {"opposition": 9}),  # so that an event takes the roll's place
        ("join", {"name": "Latecomer"}),
        ("enlist", {}),
        ("correct_agent:1", {"rating": 3, "converted": 3}),
        ("close", {"outcome": "dead_end"}),
        ("fall:come_in", {}),
        ("sit_out", {"seat": "2"}),
    ],
}
"""Moves that bots make seldom or never, in the order that they are taken."""


def make(folder, games=GAMES):
    """It refuses a folder that exists, since fixtures are never rewritten."""
    folder.mkdir()
    for game in games:
        carry_overs = ()
        for how in KINDS:
            with TemporaryDirectory() as scratch:  # so that its backups are left behind
                path = Path(scratch, f"{game}-{how}.coldopen")
                carry_overs = _play(path, GAMES[game], how, carry_overs)
                saved = Path(shutil.copy(path, folder))
            with Record.read(saved) as record:
                told = json.dumps(contents(record), ensure_ascii=False, indent=1) + "\n"
                saved.with_suffix(".json").write_text(told, "utf-8", newline="\n")
                saved.with_suffix(".views").write_text(views_text(record), "utf-8", newline="\n")


def _play(path, game, how, carry_overs):
    """A story with something in every table. It returns what it leaves for the next."""
    options, title = _HOUSE_RULES.get((game.id, how), {}), f"{game.title}, {how}"
    setup = Setup(game.id, BOT_NAMES[:3], options, 1, title, None, carry_overs, "Spiders")
    rng, half = Random(1), _HALF.get(game.id, 3) if how == "half-played" else 9
    with Story.create(path, setup) as story:
        play_out(story, rng, half)
        story.rewind(half - 2, fresh=True)
        play_out(story, rng, half)
        service = StoryService(story)
        service.play(None, "rename", {"seat": "2", "name": "Zoë"}, receipt="a move")
        _speak_and_plan(service)
        _illustrate_and_edit(service)
        _leave_drafts(service)
        edit_entry(story, story.narrate(2, "A typo"), "<b>Q</b> & *東京* שלום 🕵\nA line", None)
        delete_entry(story, story.narrate(1, "A deleted line"))
        story.entries.name_scene(story.entries.open_scene(), "A named scene")
        regret = story.narrate(0, "A regret")
        told = passages(story.journal(None).scenes())
        story.strike(next(passage.text_id for passage in told if passage.entry == regret))
        story.play(None, "rename", {"seat": "0", "name": "Undone"})
        story.undo()
        if how == "random-finished":
            _cut_the_plan(service)
            _wander(story, rng)
        elif how != "half-played":
            play_out(story, rng)
        type_in(story, "laptop", DRAFT)
        if how == "half-played":
            service.pause()
        return story.carry_overs() if story.finished else ()


def _wander(story, rng):
    """Take each detour once it is allowed, and then make every third move at random."""
    detours = list(_DETOURS.get(story.game.id, ()))
    while not story.finished:
        seats = *story.state.seats, None
        tries = ((who, *detour) for detour in detours[:1] for who in seats)
        if allowed := next((one for one in tries if not story.preview(*one).refusal), None):
            del detours[0]
            story.play(*allowed)
        else:
            steady = detours or story.step % 3
            move = sensible_move(story, seats, rng) if steady else random_move(story, rng)
            story.play(move.seat, move.offer_id, move.values)
    assert not detours, detours


def _speak_and_plan(service):
    service.heard.add(1, {"first half": "Words that were"})
    service.heard.add(1, {"second half": "joined"})
    service.editing.join(Seen.of(service.heard.unchecked()[-1]))
    edit_entry(service, service.heard.unchecked()[0].entry, "Words that were joined and mended")
    service.heard.add(1, {"heard": HEARD})
    service.heard.add(None, {"doubtful": DOUBTFUL}, service.people[:2])
    service.dictation.expect("awaited", service.dictation.to_journal(0))
    if service.boards.of(0):
        service.boards.edit(0, Edit(kind="add", section="objectives", text=DROPPED))
        cards = service.boards.of(0).section("objectives").cards
        (card,) = (card.key for card in cards if card.values["goal"] == DROPPED)
        service.boards.edit(0, Edit(kind="drop", section="objectives", card=card))
        service.boards.edit(0, Edit(kind="type", section="objectives", text=DRAFT))


def _illustrate_and_edit(service):
    story, editing = service.story, service.editing
    service.pictures.give(service.figures.add("person", "The Contessa"), noise(1))
    service.figures.set_picture(service.figures.add("place", "The quay"), "backdrop:harbour:7:dusk")
    service.pictures.add_handout(0, noise(2), "A handout")
    service.pictures.add_handout(1, noise(3), "For two alone", audience=(2,))
    second = editing.split(story.narrate(0, "One half. The other half."), len("One half."))
    editing.move([second], story.journal(None).scenes()[0].id, None)
    service.manuscript.type(BLURB_KEY, "A blurb")
    service.manuscript.save(BLURB_KEY)


def _cut_the_plan(service):
    """Not for a half-played story: a rewind keeps the cut, so it would not show the old view."""
    for name, place in (("events", -1), ("henchmen", 1)) if service.boards.of(0) else ():
        service.boards.edit(0, Edit(kind="add", section=name, text="One more"))
        card = service.boards.of(0).section(name).cards[place].key
        service.boards.edit(0, Edit(kind="drop", section=name, card=card))


def _leave_drafts(service):
    fill(form_of(service, None, "rename"), {"seat": "1", "name": DRAFT})
    service.dictation.expect("in the box", to_box(service, 1))
    assert service.flush()


if __name__ == "__main__":
    name = sys.argv[1] if sys.argv[1:] else f"format-{schema.version()}"
    try:
        make(Path(__file__).parent / name)
    except FileExistsError:
        sys.exit(f"{name} exists already. If it was never released, delete it first.")
