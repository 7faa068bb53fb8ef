"""What stands over a passage."""

from coldopen.journal.scenes import Passage
from coldopen.words import TABLE, isolated


def byline(passage: Passage) -> list[str]:
    """Its teller, then the card that it was told from and what it counts as, if it has those."""
    card = passage.card.label if passage.card else ""
    return [isolated(passage.speaker) or TABLE, *filter(None, (card, isolated(passage.label)))]


def marked_byline(passage: Passage) -> list[str]:
    """In the journal, where it can be checked. An export makes no difference."""
    return [*byline(passage), *["heard"] * passage.unchecked]
