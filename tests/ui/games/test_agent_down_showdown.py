"""The two hands at the showdown."""

from coldopen.pieces.poker import best_hand
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.table.art.pieces import CardArt
from tests.service.stories import play_until
from tests.ui.layouts import ROOMS, laid_out


def test_the_agents_hand_lies_as_it_is_read_and_the_widow_as_it_is_turned(themed, new_story):
    story = new_story("agent-down", 3)

    def from_the_left():
        canvas, _ = laid_out(TableDrawing(story.game, story.view(None)), ROOMS[0])
        cards = [s for s in canvas.sprites.values() if isinstance(s.art, CardArt)]
        return tuple(s.art.card for s in sorted(cards, key=lambda s: s.box.x))

    play_until(story, "turn")
    view = story.view(None)
    hand = best_hand(held.card for held in view.hand).cards
    for _ in range(5):
        story.play(view.holder, "turn")
    assert from_the_left() == (*hand, *story.view(None).widow)
