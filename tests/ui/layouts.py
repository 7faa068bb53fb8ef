"""Checks that hold for any drawing of a table."""

from itertools import combinations

from coldopen_ui.display.art import Cut, Disc, Flat
from coldopen_ui.games.dtyb.art import FOLDER_EDGE, FolderArt
from coldopen_ui.table.art.pieces import CardArt, ChipArt, DieArt
from coldopen_ui.table.art.text import TextArt
from coldopen_ui.table.view import proportions

# Width, height, whether it is the display, and the text size.
ROOMS = [
    (1920, 1080, True, 100),
    (1024, 768, True, 100),
    (1440, 930, False, 100),
    (920, 590, False, 150),
]
SMALLEST_ROOM = (596, 312, False, 100)
_BLEEDING = Cut, Disc, Flat


def laid_out(drawing, room):
    canvas, _ = proportions(*room)
    whole = canvas.area
    drawing(canvas)
    return canvas, whole


def texts(canvas):
    arts = (sprite.art for sprite in canvas.sprites.values() if isinstance(sprite.art, TextArt))
    return [line for art in arts for line, _ in art.fitted.lines]


def problems(drawing, room):
    """Text that is cut, and anything that overlaps text or falls off the table."""
    canvas, whole = laid_out(drawing, room)
    found = [f"cut: {text}" for text in canvas.cut]
    seen = [sprite for sprite in canvas.sprites.values() if sprite.opacity]
    held = (s for s in seen if not isinstance(s.art, _BLEEDING))
    found += [f"off the table: {_name(s)}" for s in held if not holds(whole.inset(-1), s.box)]
    solid = [s for s in seen if isinstance(s.art, TextArt | CardArt | ChipArt | DieArt)]
    for under, over in combinations(solid, 2):
        texts = [isinstance(sprite.art, TextArt) for sprite in (under, over)]
        printed_on_it = texts == [False, True] and holds(under.box, _inked(over))
        if any(texts) and not printed_on_it and overlap(_inked(under), _inked(over)):
            found.append(f"overlap: {_name(under)} and {_name(over)}")
    for folder in (sprite.box for sprite in seen if isinstance(sprite.art, FolderArt)):
        on_it = [s for s in seen if isinstance(s.art, TextArt) and overlap(s.box, folder.inset(1))]
        paper = folder.inset(FOLDER_EDGE + 4)
        found += [f"off the folder’s paper: {_name(s)}" for s in on_it if not holds(paper, s.box)]
    return found


def _inked(sprite):
    """A line's box has some air above and below its letters."""
    air = sprite.art.fitted.size * 0.15 if isinstance(sprite.art, TextArt) else 1
    return sprite.box.inset(1, air)


def _name(sprite):
    if isinstance(sprite.art, TextArt):
        return repr(" ".join(line for line, _ in sprite.art.fitted.lines))
    return f"{type(sprite.art).__name__} at {sprite.box.x:.0f}, {sprite.box.y:.0f}"


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def holds(a, b):
    return a.x <= b.x and b.right <= a.right and a.y <= b.y and b.bottom <= a.bottom
