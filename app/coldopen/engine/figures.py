"""The people and places of a story. The rules know some of them, and the group adds the rest.

A picture is one string: "portrait:SEED", "backdrop:KIND:SEED:HOUR" or "photo:ID".
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Final, Literal, NamedTuple

from pydantic import AfterValidator

from coldopen import art
from coldopen.engine.model import Frozen
from coldopen.words import TextId, isolated, listed, quote

Kind = Literal["person", "place"]
LINE_LIMIT: Final = 240
SEEDS: Final = 1_000_000
_PHOTO = re.compile(r"photo:[\w-]{1,64}", re.ASCII)


class Figure(Frozen):
    """A person or a place. All of it is public."""

    key: str
    kind: Kind
    name: str
    name_id: TextId | None = None
    named: bool = True
    """False if its name only stands in for one."""
    line: str = ""
    line_id: TextId | None = None
    """The line's own text. With none, the line is borrowed from elsewhere, or empty."""
    picture: str = ""
    """The rules give a place's, and may leave out its end, as in "backdrop:casino"."""
    drawn: str = ""
    """What to show if its picture is a photograph that has gone."""
    role: str = ""
    seat: int | None = None
    player: str = ""
    fate: str = ""
    cancelled: bool = False

    @property
    def billing(self) -> str:
        if self.player in ("", self.name):
            return self.name
        return f"{isolated(self.player)} as {isolated(self.name)}"


def figure(
    key: str, kind: Kind, name: TextId | None, line: TextId | None, stand_in: str, /, **more: object
) -> Figure:
    """One whose words were typed."""
    words = {"name": quote(name, stand_in), "name_id": name, "line": quote(line), "line_id": line}
    return Figure.model_validate({"key": key, "kind": kind, "named": bool(name), **words, **more})


class Staging(NamedTuple):
    """The keys of a scene's place and people. Whoever it brought into the story is in it too."""

    place: str
    people: tuple[str, ...] = ()
    offstage: tuple[str, ...] = ()
    """Unless they are among these."""


@dataclass(frozen=True, slots=True)
class Note:
    """What the group has made of a figure, outside the rules."""

    key: str
    kind: Kind | None = None
    """Set if the rules did not bring it in."""
    name: TextId | None = None
    line: TextId | None = None
    picture: str = ""
    scene: str = ""
    """Where it was made. Empty for one from an earlier story."""
    card: str = ""
    """The card of a seat's board on which it was prepared."""
    dropped: bool = False


@dataclass(frozen=True, slots=True)
class Blocking:
    """The group has put a person in a scene or out of it, or moved the scene."""

    scene: str
    key: str
    here: bool = True
    instead_of: str = ""
    """For a place, where the rules had the scene. It holds until they move on."""


def is_photo(picture: str) -> bool:
    return picture.startswith("photo:")


def backdrop(hint: str, seed: int) -> str:
    """A whole value. A place of which nothing is known gets open sky, and no guessed scenery."""
    return str(art.drawing(hint, seed) or art.drawing("backdrop:sky", seed))


def portrait(seed: int, others: Iterable[str] = ()) -> str:
    """The first from that seed on whose face is the least used among the others."""
    used = [art.face(one.seed) for one in map(art.drawing, others) if one and not one.kind]
    seeds = range(seed, seed + len(used) + 1)
    return str(art.Drawing(min(seeds, key=lambda each: used.count(art.face(each)))))


def checked_picture(kind: Kind, value: str) -> str:
    """As it is stored, from what a person may write. Raises ValueError, with the cause."""
    if not value or _PHOTO.fullmatch(value):
        return value
    if (found := art.drawing(value)) and bool(found.kind) == (kind == "place"):
        return str(found)
    if kind == "person":
        raise ValueError("write “portrait:” and any whole number, such as “portrait:12”")
    if value.startswith("backdrop:") and not any(f":{each}:" in f"{value}:" for each in art.KINDS):
        raise ValueError(f"the kinds of backdrop are {listed(art.KINDS)}")
    hours = listed(art.HOURS, "or")
    raise ValueError(f"write a kind, any whole number and {hours}, as in “backdrop:canal:7:dusk”")


Portrait = Annotated[str, AfterValidator(lambda value: checked_picture("person", value))]
Backdrop = Annotated[str, AfterValidator(lambda value: checked_picture("place", value))]
