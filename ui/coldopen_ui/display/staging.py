"""What scenes, moments and titles share: grounds, pictures and words that glide in."""

from collections.abc import Sequence
from typing import NamedTuple

from coldopen.art import drawing
from coldopen.engine.figures import Figure, is_photo
from coldopen.story.record import Record
from coldopen_ui.display.art import Backdrop, Flat, Photo, Portrait
from coldopen_ui.table.art import Art
from coldopen_ui.table.art.text import Align, Face, TextArt
from coldopen_ui.table.box import Box
from coldopen_ui.table.canvas import Canvas, Glide, Route
from coldopen_ui.table.look import Ink


def art_of(record: Record, figure: Figure) -> Art:
    """The group's photograph while the room may see it, and otherwise our own drawing."""
    if is_photo(figure.picture) and (photo := record.picture(figure.picture, None)):
        return Photo(figure.picture, photo)
    found = drawing(figure.drawn)
    assert found
    return Backdrop(found) if found.kind else Portrait(found.seed)


def ground(canvas: Canvas, art: Art | Ink) -> None:
    with canvas.early():
        canvas.put(Flat(art) if isinstance(art, Ink) else art, canvas.bleed)


def glide(canvas: Canvas, key: str, art: Art, box: Box, how: Glide) -> None:
    canvas.piece(key, art, box, Route(glide=how))


class Words(NamedTuple):
    text: str
    size: int
    face: Face
    ink: Ink = Ink.TEXT
    height: float = 0
    """The most that it may take. Left out, it has three lines of the smallest text."""
    at: float = 0
    """When it comes, in milliseconds."""
    slide: tuple[float, float] = (0, 0)
    """Where it comes from."""
    turn: float = 0
    may_cut: bool = False


def stack(
    canvas: Canvas,
    room: Box,
    lines: Sequence[Words],
    align: Align = Align.LEFT,
    down: float = 0.5,
    gap: float = 14,
) -> Box:
    """One under another, this far `down` the spare height. Returns the room that they took."""
    lines = [line for line in lines if line.text.strip()]
    rooms = (room._replace(h=line.height or 3 * canvas.line_height) for line in lines)
    fits = [canvas.measure(r, w.text, w.size, w.face) for r, w in zip(rooms, lines, strict=True)]
    height = sum(fitted.height + gap for fitted in fits) - gap * bool(fits)
    top = start = room.y + (room.h - height) * down
    for line, fitted in zip(lines, fits, strict=True):
        if fitted.cut and not line.may_cut:
            canvas.cut.append(line.text)
        box = Box(room.x + (room.w - fitted.width) * align.value, top, fitted.width, fitted.height)
        how = Glide(line.at, 520, box.moved(*line.slide), fades=True, turn=line.turn)
        art = TextArt(fitted, line.face, line.ink, align, False)
        glide(canvas, f"{room.x:.0f} {top:.0f} {line.face} {line.text}", art, box, how)
        top = box.bottom + gap
    width = max((fitted.width for fitted in fits), default=0)
    return Box(room.x + (room.w - width) * align.value, start, width, height)
