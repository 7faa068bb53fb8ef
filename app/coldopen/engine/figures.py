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
_SEED = re.compile(r"[0-9]{1,18}")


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
    hours = list(art.HOURS)
    chosen = ["backdrop", "sky", str(seed), hours[seed % len(hours)]]
    given = [*hint.split(":"), *[""] * len(chosen)]
    return ":".join(part or otherwise for part, otherwise in zip(given, chosen, strict=False))


def portrait(seed: int, others: Iterable[str] = ()) -> str:
    """The first from that seed on whose face is the least used among the others."""
    used = [art.face(int(one[9:])) for one in others if one.startswith("portrait:")]
    seeds = range(seed, seed + len(used) + 1)
    return f"portrait:{min(seeds, key=lambda each: used.count(art.face(each)))}"


def another(kind: Kind, picture: str, others: Iterable[str] = ()) -> str:
    """The one after a drawn picture. A backdrop keeps its kind, and the hour moves on."""
    parts = picture.split(":")
    if kind == "person":
        return portrait(int(parts[1]) + 1, (picture, *others))
    hours = [str(hour) for hour in art.HOURS]
    hour = hours[(hours.index(parts[3]) + 1) % len(hours)]
    return f"backdrop:{parts[1]}:{int(parts[2]) + 1}:{hour}"


def checked_picture(kind: Kind, value: str) -> str:
    """As it is stored, from what a person may write. Raises ValueError, with the cause."""
    match kind, value.split(":"):
        case _ if not value or _PHOTO.fullmatch(value):
            return value
        case "person", ["portrait", seed] if _SEED.fullmatch(seed):
            return value
        case "person", _:
            raise ValueError("write “portrait:” and any whole number, such as “portrait:12”")
        case _, ["backdrop", scenery, *rest] if len(rest) < 3:
            seed, hour, *_ = *rest, "", ""
            if scenery not in art.KINDS:
                raise ValueError(f"the kinds of backdrop are {listed(art.KINDS)}")
            if hour and hour not in art.HOURS:
                raise ValueError(f"the hours are {listed(art.HOURS)}")
            if not seed or _SEED.fullmatch(seed):
                return backdrop(value, 2)
    raise ValueError("write a kind, any whole number and an hour, as in “backdrop:canal:7:dusk”")


Portrait = Annotated[str, AfterValidator(lambda value: checked_picture("person", value))]
Backdrop = Annotated[str, AfterValidator(lambda value: checked_picture("place", value))]
