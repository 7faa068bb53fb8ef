"""What the table can strike from a story."""

from coldopen.journal.journal import Journal
from coldopen.journal.scenes import Passage
from coldopen.storage.striking import Reach
from coldopen.words import TABLE, TextId, isolated


def wordings(journal: Journal, text: TextId, reach: Reach) -> list[str]:
    """What a strike takes, as far as the journal's reader may know. The chosen text is first."""
    own = [body for each, body in journal.typed() if each == text]
    return list(dict.fromkeys((*own, *journal.other_wordings(text), *reach.wordings)))


def strikable(journal: Journal) -> dict[TextId, str]:
    """Every typed text that the journal's reader can see, names aside, the latest first."""
    spoken: dict[TextId, Passage] = {passage.text_id: passage for passage in journal.set_aside()}
    for scene in journal.scenes():
        spoken |= {item.text_id: item for item in scene.items if isinstance(item, Passage)}
    rows: dict[tuple[str, str], TextId] = {}
    for text, body in journal.typed():  # one strike takes a family, so one wording is listed once
        if rows.setdefault((journal.origin(text), body), text) not in spoken and text in spoken:
            rows[journal.origin(text), body] = text
    return {
        text: f"{isolated(spoken[text].speaker or TABLE)}: {isolated(body)}"
        if text in spoken
        else body
        for (_, body), text in rows.items()
    }
