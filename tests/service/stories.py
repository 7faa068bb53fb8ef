"""Stories brought to the moments at which forms and waiting words matter."""

from random import Random

from coldopen.bots import sensible_move
from coldopen.engine.boards import Edit
from coldopen.journal.scenes import passages

_SHORT = {"holiday_rounds": 2, "blackout_rounds": 3, "pot_prices": False}


def offer_of(story, who, offer_id):
    return next((o for o in story.offers(who) if o.id == offer_id and not o.blocked), None)


def play_until(story, offer_id):
    """Returns who has that offer."""
    rng = Random(1)
    while True:
        seats = [*range(len(story.players)), None]
        for who in seats:
            if offer_of(story, who, offer_id):
                return who
        move = sensible_move(story, seats, rng)
        story.play(move.seat, move.offer_id, move.values)


def hangover_at(new_story, offer_id):
    story = new_story("hangover", 3, options=_SHORT)
    return story, play_until(story, offer_id)


def told(story):
    return [(p.speaker, p.text) for p in passages(story.journal(None).scenes())]


def times_told(story, words):
    """In the journal, or set aside."""
    journal = story.journal(None)
    return sum(words in p.text for p in (*passages(journal.scenes()), *journal.set_aside()))


def journal_text(story):
    scenes = story.journal(None).scenes()
    return "\n".join(item.text for scene in scenes for item in scene.items)


def plan(story):
    """Control's objectives in order, by their keys."""
    board = story.reader(0).model(story.rules.board(story.state, 0))
    return {card.key: card.values for card in board.section("objectives").cards}


def add_to_plan(service, text, section="objectives", **cells):
    """It comes next in its list."""
    before = service.boards.of(0).section(section)
    ahead = next((card.key for card in before.cards if card.movable), "")
    service.boards.edit(0, Edit(kind="add", section=section, text=text, before=ahead))
    (card,) = (c for c in service.boards.of(0).section(section).cards if not before.has(c.key))
    write_on_plan(service, card.key, section, **cells)


def write_on_plan(service, card="top", section="top", **cells):
    for cell, text in cells.items():
        edit = Edit(kind="write", section=section, card=str(card), cell=cell, text=text)
        service.boards.edit(0, edit)
