"""Each memory's image lies under its card."""

from itertools import product

import pytest

from coldopen.journal.scenes import passages
from coldopen.service import StoryService
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.table.art.text import TextArt
from tests.service.hands import edit_entry
from tests.service.test_heard import hear
from tests.ui.layouts import ROOMS, laid_out, problems
from tests.ui.test_tables import LONG_NAMES

IMAGES = {
    1: "A hotel key on a wet balcony rail, and someone humming in the next room.",
    2: "The instructor’s broken watch.",
    3: "Champagne " * 300,
}


def at_the_images(new_story, players=4, **options):
    service = StoryService(new_story("agent-down", players, options=options))
    service.narrate(2, "Not an image.")
    service.play(0, "fall")
    service.play(1, "deal")
    if service.view.step != "images":
        (offer,) = (offer for offer in service.story.offers(None) if offer.primary)
        cards = ["Qh", "4c", "9d", "2s"][: len(service.seats) - 1]
        service.play(None, offer.id, {offer.inputs[0].name: cards})
    return service


def images(view):
    return {p.quote.seat: p.quote.words for p in view.panels if p.quote and p.quote.words}


def test_an_image_is_what_was_told_before_the_agent_chose(new_story):
    service = at_the_images(new_story)
    story = service.story
    service.narrate(2, "A watch,")
    hear(service, 2, "stopped.")
    service.narrate(0, "The Agent has no image.")
    service.dictation.expect("late", to := service.dictation.to_journal(1))
    service.play(0, "follow:2")
    service.dictation.arrive("late", to, "A key.")
    service.narrate(2, "The scene.")
    told = {2: "A watch, stopped.", 1: "A key."}
    assert images(service.view) == images(story.common_view(3)) == told
    assert images(story.view(None, story.step - 1)) == told
    watch, stopped = (p for p in passages(story.journal(None).scenes()) if p.text in told[2])
    service.strike(watch.text_id)
    edit_entry(service, stopped.entry, "A clock.", service.people[3])
    assert images(service.view) == {1: "A key.", 3: "A clock."}
    for who, move in ((0, "pay"), (0, "take")):
        service.play(who, move)
    service.play(2, "widow", {"card": story.state.memories[1]})
    assert images(service.view) == {}


@pytest.mark.parametrize(("blind", "real"), list(product([False, True], repeat=2)))
def test_images_lie_under_their_cards_and_show_no_card(themed, new_story, blind, real):
    service = at_the_images(new_story, LONG_NAMES[:5], blind_memories=blind, real_cards=real)
    before = service.view
    for seat, words in IMAGES.items():
        hear(service, seat, words)
    assert images(service.view) == IMAGES
    assert service.view.memories == before.memories
    assert [p.cards for p in service.view.panels] == [p.cards for p in before.panels]
    assert all(held.card is None for held in before.memories) == blind
    table = TableDrawing(service.story.game, service.view)
    for room in ROOMS:
        assert not problems(table, room)
        sprites = laid_out(table, room)[0].sprites
        texts = {
            " ".join(line for line, _ in sprite.art.fitted.lines): sprite.box
            for sprite in sprites.values()
            if isinstance(sprite.art, TextArt)
        }
        for seat in (1, 2):
            card, image = sprites[f"card 1 {seat}"].box, texts[IMAGES[seat]]
            assert (image.x, image.y > card.bottom) == (card.x, True)


@pytest.mark.parametrize("players", [3, 5])
def test_a_chip_lies_nearest_to_the_card_of_whoever_won_it(themed, new_story, players):
    service = at_the_images(new_story, LONG_NAMES[:players])
    hear(service, 2, IMAGES[2])
    service.play(0, "follow:2")
    service.play(0, "pay")
    table = TableDrawing(service.story.game, service.view)
    for room in ROOMS:
        assert not problems(table, room)
        sprites = laid_out(table, room)[0].sprites
        chip, cards = sprites["chip 2 0"].box, range(1, players)
        boxes = {seat: sprites[f"card 1 {seat}"].box for seat in cards}
        gaps = {seat: max(box.x - chip.right, chip.x - box.right) for seat, box in boxes.items()}
        assert min(gaps, key=gaps.get) == 2
