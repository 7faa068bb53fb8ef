"""What a seated phone is shown. All of it comes from that seat's view and offers."""

from functools import cached_property

from pydantic_core import to_json

from coldopen import art
from coldopen.engine.offers import Offer, Preview
from coldopen.journal.scenes import Fold, Line, Passage, Scene, SceneId, folded
from coldopen.service import JournalBox, StoryService, phone_of
from coldopen.words import Who


def encode(kind: str, **fields: object) -> str:
    return to_json({"type": kind, **fields}).decode()


def open_to_phones(who: Who, offer: Offer) -> bool:
    """Any seated phone may make the table's own moves, since a game can wait on one.

    None may move for other seats: their owners could not see it coming, nor refuse it.
    A quick secret move is the laptop's short cut through a form, which a phone opens at once.
    """
    laptops = offer.secret and (who is None or offer.quick)
    return not (offer.kind == "override" or offer.for_others or laptops)


def seat_key(service: StoryService, seat: int) -> str:
    """It names one person in one story."""
    return f"{service.story.uuid}_{service.people[seat]}"


def box_of(service: StoryService, seat: int) -> JournalBox:
    return service.box(phone_of(service.people[seat]))


class Screens:
    """One moment of a story. What all phones share is worked out once."""

    KINDS = encode("kinds", kinds=dict(sorted(art.KINDS.items(), key=lambda pair: pair[1])))

    def __init__(self, service: StoryService) -> None:
        self._service, self._story = service, service.story
        self._previews: dict[tuple[Who, str], Preview] = {}
        self._journals: dict[int, str] = {}
        self._scenes: dict[int, list[Scene]] = {}

    def table(self, seat: int, undo_token: str | None) -> str:
        return encode(
            "screen",
            screen="table",
            seat=seat,
            step=self._service.last_step.id,
            view=self._story.common_view(seat),
            moves=self._moves(seat, seat) + self._moves(None, seat),
            recap=self._service.recaps.offer(seat),
            undo=undo_token and {"token": undo_token, "label": self._service.last_step.label},
        )

    def box(self, seat: int, with_scene: bool) -> str:
        box = box_of(self._service, seat)
        scene = box.earlier_scene() if with_scene else None
        return encode("box", draft=box.draft, earlier_scene=scene.heading[:40] if scene else "")

    def board(self, seat: int) -> str:
        boards = self._service.boards
        return encode("board", board=boards.of(seat), drafts=boards.boxes(seat))

    @cached_property
    def setting(self) -> str:
        place, people = self._service.whos_who.now
        shown = [one.model_dump(include={"name", "picture", "drawn"}) for one in (place, *people)]
        unnamed = self._service.figures.unnamed().items()
        keys = {entry: {"key": one.key, "kind": one.kind} for entry, one in unnamed}
        return encode("setting", place=shown[0], people=shown[1:], unnamed=keys)

    def cell(self, seat: int, place: str) -> str:
        return encode("cell", place=place, draft=self._service.boards.box(seat, place))

    def journal(self, depth: int) -> str:
        """The public journal, since a line about your own cards would defeat hold-to-see."""
        if depth not in self._journals:
            scenes = self._last_scenes(depth)
            more = len(scenes) == depth and scenes[0].step > 0
            pages = [self._scene(scene) for scene in scenes]
            people = list(zip(self._service.people, self._story.players, strict=True))
            moment = self._service.moment._asdict()
            self._journals[depth] = encode(
                "journal", scenes=pages, more=more, people=people, moment=moment
            )
        return self._journals[depth]

    def depth_to(self, scene: SceneId, least: int) -> int:
        """How many of the last scenes it takes to reach this one, which may have been undone."""
        depth, wanted = least, _order(scene)
        while len(scenes := self._last_scenes(depth)) == depth and _order(scenes[0].id) > wanted:
            depth *= 2
        return max(least, sum(_order(each.id) >= wanted for each in scenes))

    def _last_scenes(self, depth: int) -> list[Scene]:
        if depth not in self._scenes:
            self._scenes[depth] = self._story.journal(None).scenes(last=depth)
        return self._scenes[depth]

    def _scene(self, scene: Scene) -> dict[str, object]:
        items = [
            _item(item) | self._handout(item)
            for item in folded(scene, self._story.game.rules.folds)
        ]
        return {"id": scene.id, "title": scene.title, "items": items}

    def _handout(self, item: Passage | Line | Fold) -> dict[str, object]:
        if not (isinstance(item, Passage) and item.picture):
            return {}
        people = self._service.people
        giver = item.person in people and seat_key(self._service, people.index(item.person))
        shape = self._story.photos.size(item.picture)
        return {"picture": item.picture, "shape": shape, "giver": giver}

    def _moves(self, who: Who, seat: int) -> list[dict[str, object]]:
        offers = self._story.offers(who)
        return [self._move(who, offer, seat) for offer in offers if open_to_phones(who, offer)]

    def _move(self, who: Who, offer: Offer, seat: int) -> dict[str, object]:
        # A move made with one tap has no form to fetch its warnings, so they come with it.
        one_tap = not offer.blocked and not offer.inputs
        if one_tap and (who, offer.id) not in self._previews:
            self._previews[who, offer.id] = self._story.preview(who, offer.id)
        preview = self._previews.get((who, offer.id))
        form = self._service.forms.key(who, offer, box_of(self._service, seat))
        return {"offer": offer, "for_table": who is None, "form": form, "preview": preview}


def _order(scene: SceneId) -> list[int]:
    return [int(part) for part in scene.split(".")]


def _item(item: Passage | Line | Fold) -> dict[str, object]:
    if isinstance(item, Fold):
        lines = [_item(line) for line in item.lines]
        return {"text": item.text, "fold": item.id, "lines": lines}
    if isinstance(item, Line):
        return {"text": item.text, "cancelled": item.cancelled, "dice": item.dice}
    return {
        "text": item.drawn,
        "cancelled": item.cancelled,
        "byline": item.byline,
        "entry": None if item.struck or item.awaited else item.entry,
        "person": item.person,
        "likely": item.likely if item.doubtful and item.text and not item.struck else None,
    }
