"""What a seated phone is shown. All of it comes from that seat's view and offers."""

from functools import cached_property

from pydantic_core import to_json

from coldopen.engine.offers import Offer
from coldopen.journal.scenes import Line, Passage, Scene
from coldopen.story.story import Story
from coldopen.words import Who


def encode(kind: str, **fields: object) -> str:
    return to_json({"type": kind, **fields}).decode()


def open_to_phones(who: Who, offer: Offer) -> bool:
    """Any seated phone may make the table's own moves, since a game can wait on one."""
    return offer.kind != "override" and not (who is None and offer.secret)


def place_of(story: Story, seat: int) -> str:
    return f"{story.uuid}_{story.state.cast.seats[seat]}"


class Screens:
    """One moment of a story. What all phones share is worked out once."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._journals: dict[int, str] = {}

    def table(self, seat: int, undo_token: str | None) -> str:
        story = self._story
        return encode(
            "screen",
            screen="table",
            place=place_of(story, seat),
            seat=seat,
            view=story.common_view(seat),
            moves=self._moves(seat) + self._table_moves,
            undo=undo_token and {"token": undo_token, "label": self._last_move},
        )

    def journal(self, depth: int) -> str:
        """The public journal, since a line about your own cards would defeat hold-to-see."""
        if depth not in self._journals:
            scenes = self._story.journal(None).scenes(last=depth)
            more = len(scenes) == depth and scenes[0].step > 0
            self._journals[depth] = encode("journal", scenes=list(map(_scene, scenes)), more=more)
        return self._journals[depth]

    @cached_property
    def _last_move(self) -> str:
        head = self._story.steps.head
        return self._story.reader(None).phrase(head.label, head.seats)

    @cached_property
    def _table_moves(self) -> list[dict[str, object]]:
        return self._moves(None)

    def _moves(self, who: Who) -> list[dict[str, object]]:
        offers = self._story.offers(who)
        return [self._move(who, offer) for offer in offers if open_to_phones(who, offer)]

    def _move(self, who: Who, offer: Offer) -> dict[str, object]:
        # A move made with one tap has no form to fetch its warnings, so they come with it.
        one_tap = not offer.blocked and not offer.inputs
        preview = self._story.preview(who, offer.id) if one_tap else None
        return {"offer": offer, "for_table": who is None, "preview": preview}


def _scene(scene: Scene) -> dict[str, object]:
    return {"id": scene.id, "title": scene.title, "items": list(map(_item, scene.items))}


def _item(item: Passage | Line) -> dict[str, object]:
    shared = {"text": item.text, "cancelled": item.cancelled}
    if isinstance(item, Line):
        return {**shared, "dice": item.dice}
    card = item.card.label if item.card else ""
    return {**shared, "byline": [item.speaker or "The table", *filter(None, (card, item.label))]}
