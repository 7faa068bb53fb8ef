"""Everything that a phone may send."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
_LARGEST_ID = 2**31


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    id: int | None = Field(default=None, ge=0, le=_LARGEST_ID)
    """Comes back in the reply. A message without one is answered only if it is refused."""


class Beat(_Message):
    type: Literal["beat"]


class Hello(_Message):
    type: Literal["hello"]
    token: Key | None = None


class Code(_Message):
    type: Literal["code"]
    code: str = Field(max_length=64)


class Ask(_Message):
    """Ask for a seat, or for none after all."""

    type: Literal["ask"]
    seat: int | None


class Seated(_Message):
    """Sent from a seat."""

    place: Key
    """Which seat of which story the phone meant, since it may have followed to another."""


class Move(Seated):
    type: Literal["play", "preview"]
    offer: str = Field(max_length=200)
    token: Key
    values: dict[str, Any] = Field(default_factory=dict)
    for_table: bool = False


class Undo(Seated):
    type: Literal["undo"]
    token: Key


class Narrate(Seated):
    type: Literal["narrate"]
    text: str
    receipt: Key


class SaveDraft(Seated):
    type: Literal["draft"]
    text: str


class Simple(Seated):
    type: Literal["pause", "leave", "earlier"]


Message = Beat | Hello | Code | Ask | Move | Undo | Narrate | SaveDraft | Simple
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read(text: str) -> tuple[int | None, Message | None]:
    """The id to answer, if it has a usable one, and the message, if it is one."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None, None
    number = data.get("id") if isinstance(data, dict) else None
    if type(number) is not int or not 0 <= number <= _LARGEST_ID:
        number = None
    try:
        return number, _MESSAGE.validate_python(data)
    except ValueError:  # not passed on: pydantic's words quote what was sent
        return number, None


def reply(number: int | None, **answer: object) -> str:
    return json.dumps({"type": "reply", "id": number, **answer})
