"""One whole story of each game, written out so that a change of rule shows as a diff.

Run pytest with --rewrite to accept a change.
"""

from pathlib import Path
from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.games import GAMES


def transcript(story):
    rng = Random(7)
    while move := sensible_move(story, [*story.state.seats, None], rng):
        view = story.view(None)
        yield f"[{view.stage}] {view.cue}"
        actor = "The table" if move.seat is None else story.players[move.seat]
        yield f"  > {actor}: {move.offer_id} {dict(move.values) or ''}".rstrip()
        step = story.play(move.seat, move.offer_id, move.values)
        reader = story.reader(None, secrets=True)
        for event in step.events if step else ():
            if event.line and not getattr(event, "text", None):  # words replace their line
                secret = "" if event.audience == "everyone" else f" (for {list(event.audience)})"
                yield f"    {reader.phrase(event.line)}{secret}"
    yield f"[{story.view(None).stage}] {story.view(None).cue}"


@pytest.mark.parametrize("game", GAMES)
def test_the_golden_playthrough(new_story, game, request):
    golden = Path(__file__).with_name(f"{game}.txt")
    played = "\n".join(transcript(new_story(game, GAMES[game].usual_players, seed=7))) + "\n"
    if request.config.getoption("--rewrite"):
        golden.write_text(played, encoding="utf-8")
    assert played == golden.read_text(encoding="utf-8")
