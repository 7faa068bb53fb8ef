"""The shot that stands while nothing is happening: the table, the scene or a picture."""

from dataclasses import dataclass

from coldopen.engine.inputs import PendingMove
from coldopen.engine.views import View
from coldopen.story.record import Record
from coldopen.story.shots import scene_shot
from coldopen.story.whos_who import WhosWho
from coldopen_ui.display.art import Photo
from coldopen_ui.display.scene import SceneDrawing
from coldopen_ui.display.staging import Words, art_of, ground, stack
from coldopen_ui.games.captions import Caption, caption_of
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.table.art.pieces import CardArt, ChipArt, DieArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink
from coldopen_ui.table.view import Drawing

Standing = TableDrawing | SceneDrawing


def standing(
    record: Record,
    view: View,
    whos_who: WhosWho,
    caption: Caption | None,
    pending: PendingMove | None = None,
    looking: str = "",
) -> Standing:
    """The room follows the laptop to any place on the table, and helps with some of its forms."""
    shared = looking or (pending and pending.move.verb in record.game.director.shared)
    if shared or not (shot := scene_shot(record, view, whos_who)):
        return TableDrawing(record.game, view, pending, caption, looking)
    portraits = tuple(art_of(record, one.figure) for one in shot.people)
    return SceneDrawing(shot, art_of(record, shot.place), portraits, caption)


def still_of(record: Record, step: int | None = None, looking: str = "") -> Standing:
    view = record.view(None, step)
    return standing(
        record, view, record.whos_who(step), caption_of(record, step, view), None, looking
    )


def unmoved(before: Drawing, after: Drawing) -> Drawing:
    """What two tables have in common, with the cards, chips and dice as they lay in the first."""

    def draw(canvas: Canvas) -> None:
        later = Canvas(canvas.area.h, canvas.least, canvas.display)
        after(later)
        before(canvas)
        canvas.sprites = {
            key: old
            for key, old in canvas.sprites.items()
            if (new := later.sprites.get(key))
            and (old == new or isinstance(old.art, CardArt | ChipArt | DieArt))
        }

    return draw


@dataclass(frozen=True)
class PictureDrawing:
    """A handout, whole and as large as it will go."""

    photo: Photo
    caption: str

    def __call__(self, canvas: Canvas) -> None:
        ground(canvas, Ink.BAND)
        room = canvas.area
        if self.caption:
            room, foot = room.inset(40, 20).rows(FILL, 100, gap=8)
            words = Words(self.caption, 40, Face.ITALIC, height=foot.h, may_cut=True)
            stack(canvas, foot, [words], Align.CENTRE)
        shape = self.photo.picture.width / self.photo.picture.height
        width = min(room.w, room.h * shape)
        canvas.put(self.photo, room.centred(width, width / shape))
