"""Stories of an ordinary evening's size, and of ten times that, all made by legal moves.

Each function returns the path of a story that can be played on.
"""

import re
import shutil
from itertools import cycle
from random import Random
from types import SimpleNamespace

from coldopen.bots import random_move, sensible_move
from coldopen.demo import BOT_NAMES
from coldopen.games import GAMES
from coldopen.story.setup import Setup
from coldopen.story.story import Story

ELEMENTS, ASSETS, STEPS = 50, 5, 500
"""An ordinary evening. The demo of The Hangover tells 51 elements."""
PASSAGE = "The courier takes the night train, and the briefcase takes another. "
_ENTRIES_TO_A_STEP = 0.4
_HANDS, _NARRATORS = 7, 4
_TOLD = (
    *("buy:place", "buy:event", "and", "buy:detail", "buy:character"),
    *("buy:event", "and", "buy:event", "buy:twist", "buy:scene"),
)
# These would end the mission, or soon have it rolling hundreds of dice.
_NOT_BY_CHANCE = {
    *("close", "avert", "escalate", "enter", "promote", "brood", "stand_down", "recruit")
}


def next_move(story, rng):
    """A bot's move, which in Don’t Turn Your Back never ends the mission."""
    if story.game.id != "dtyb":
        return sensible_move(story, [*story.state.seats, None], rng)

    def offers(who):
        return [o for o in story.offers(who) if o.id.split(":")[0] not in _NOT_BY_CHANCE]

    table = SimpleNamespace(players=story.players, preview=story.preview, offers=offers)
    return random_move(table, rng)


def play_on(story, rng):
    move = next_move(story, rng)
    story.play(move.seat, move.offer_id, move.values)


def with_elements(folder, elements):
    """The Hangover between two hands of the blackout. A tenth of the elements open scenes."""
    pack = folder / "cheap.toml"
    stock = GAMES["hangover"].packs[0].read_text("utf-8")
    costs = r"(?m)^(event|character|place|scene|twist) = \d+"
    pack.write_text(re.sub(costs, r"\1 = 1", stock), "utf-8")
    options = {"holiday_rounds": 4, "blackout_rounds": 6, "min_budget": 20, "pot_prices": False}
    setup = Setup("hangover", BOT_NAMES[:_NARRATORS], options, seed=1, pack=pack)
    rng, kinds, turns = Random(1), cycle(_TOLD), 0
    with Story.create(folder / f"{elements} elements.coldopen", setup) as story:
        while turns < _HANDS * _NARRATORS:
            if story.state.step != "telling":
                play_on(story, rng)
                continue
            narrator, turns = story.state.stage.narrator, turns + 1
            while (told := len(story.state.elements)) < elements * turns // (_HANDS * _NARRATORS):
                if (kind := next(kinds)) == "and":
                    story.play(narrator, "answer:and", {"element": str(told)})
                    kind = "buy:event"
                story.play(narrator, kind, {"words": f"{told}. {PASSAGE}"})
            story.play(narrator, "done")
        return story.path


def with_assets(folder, assets):
    """Don’t Turn Your Back in its first scene, with every asset alive."""
    rng = Random(1)
    with _mission(folder / f"{assets} assets.coldopen") as story:
        while story.state.step != "scene":
            play_on(story, rng)
        while len(story.state.assets) < assets:
            _recruit(story)
        return story.path


def with_steps(folder, *lengths):
    """One mission at each of these lengths, with two entries to every five steps.

    The table grows too: a hundred steps bring an asset and an objective, and agents fall.
    """
    rng, entries, copies = Random(1), 0, []
    with _mission(folder / "growing.coldopen") as story:
        for steps in lengths:
            while story.step < steps:
                state, due = story.state, story.step * ASSETS // STEPS + 1
                if state.step == "scene" and len(state.assets) < due:
                    _recruit(story)
                elif state.step == "scene" and len(state.objectives) < due:
                    story.play(story.view(None).acting[0], "close", {"outcome": "achieved"})
                else:
                    play_on(story, rng)
                if entries < story.step * _ENTRIES_TO_A_STEP:
                    story.narrate(story.step % 3, f"{story.step}. {PASSAGE * 4}")
                    entries += 1
            copies.append(shutil.copy(story.path, folder / f"{steps} steps.coldopen"))
    return copies


def _mission(path):
    return Story.create(path, Setup("dtyb", BOT_NAMES[:3], seed=1))


def _recruit(story):
    state = story.state
    if not state.bowl:
        story.play(None, "correct_bowls", {"bowl": 1})
    named = {"name": f"Asset {len(state.assets) + 1}", "role": "A night porter"}
    story.play(state.in_field[0], "recruit", named | {"description": PASSAGE})
