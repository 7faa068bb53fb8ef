"""No secret shapes a public case file, a service record or another seat's pinned notes."""

from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.journal.reader import HIDDEN
from tests.contract.games import EVERY_GAME, disguised, knowledge, viewers

pytestmark = pytest.mark.usefixtures("fourth_game")


def shared(story, who):
    pinned = story.rules.pinned(story.state, who) if who is not None else ()
    characters = list(map(story.reader(None).model, story.rules.characters(story.state)))
    return gather(story, Choices()), characters, story.carry_overs(), pinned


@pytest.mark.parametrize("game", EVERY_GAME)
def test_changing_the_secrets_changes_nothing_that_is_handed_round(new_story, game, thorough):
    players = max(EVERY_GAME[game].usual_players, min(3, EVERY_GAME[game].players[-1]))
    story = new_story(game, players, options=knowledge(game).OPTIONS[-1])
    rng, differed = Random(1), 0
    while True:
        if story.finished or story.step % 15 == 0 or thorough:
            real = story.state
            for who in (None, players - 1):
                seen = shared(story, who)
                assert HIDDEN not in repr(seen)
                with disguised(story, who, rng):
                    differed += story.state != real
                    assert shared(story, who) == seen
        if story.finished:
            break
        if story.step == 30 and not thorough:
            story.play(None, "end_story")
        else:
            move = sensible_move(story, viewers(story)[::-1], rng)
            story.play(move.seat, move.offer_id, move.values)
    assert differed
