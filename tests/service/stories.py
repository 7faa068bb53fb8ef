"""Stories brought to the moments at which forms and waiting words matter."""

from random import Random

from coldopen.bots import sensible_move
from coldopen.journal.scenes import passages

_SHORT = {"holiday_rounds": 2, "blackout_rounds": 3}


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
    """Control's objectives in order, as the rules give them to a script."""
    keys = [choice.name for choice in offer_of(story, 0, "revise:objective").inputs[0].choices]
    return {key: story.preview(0, "revise:objective", {"entry": key}).suggested for key in keys}
