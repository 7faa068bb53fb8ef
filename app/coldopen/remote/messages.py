"""Everything that a phone or a television may send."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter
from pydantic_core import to_json

from coldopen.engine.boards import Edit
from coldopen.engine.figures import Kind
from coldopen.pictures import Use
from coldopen.words import clean


def _cleaned(value: object) -> object:
    """Drafts are sent back to phones, so they must hold nothing that JSON cannot carry."""
    return clean(value) if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_cleaned)]
Values = dict[str, Annotated[Any, BeforeValidator(_cleaned)]]
FormKey = Annotated[Text, Field(max_length=500)]
_NUMBER = "(0|[1-9][0-9]{0,8})"
_BOX = rf"^(phone:{_NUMBER}|entry/{_NUMBER}|board/{_NUMBER}(/[^/]*){{3}}|(form|secret)/.+/[\w:-]+)$"
BoxKey = Annotated[str, Field(max_length=500, pattern=_BOX), BeforeValidator(_cleaned)]
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Scene = Annotated[str, Field(pattern=r"^[0-9]{1,10}\.[0-9]{1,10}$")]
PictureValue = Annotated[str, Field(pattern=r"^(portrait|backdrop|photo):[a-z0-9:-]{1,80}$")]
_LARGEST_ID = 2**31
Id = Annotated[int, Field(ge=0, le=_LARGEST_ID)]


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    id: Id | None = None
    """Comes back in the reply. A message without one is answered only if it is refused."""


class Hello(_Message):
    type: Literal["hello"]
    token: Key | None = None
    seat_key: Key | None = None
    reading: Scene | None = None
    """What `Reading` last said for that seat, before the link was lost."""


class Code(_Message):
    type: Literal["code"]
    code: str = Field(max_length=64)
    scanned: bool = False


class Ask(_Message):
    """Ask for a seat, for a new one under a name, or for none after all."""

    type: Literal["ask"]
    seat: int | None = None
    name: Text | None = None


class AskCaseFile(_Message):
    """It needs no seat, since the laptop may have closed the story."""

    type: Literal["case file"]
    key: Key
    suffix: str = Field(max_length=8)


class JoinTelevision(_Message):
    type: Literal["television"]
    code: str = Field(max_length=64)


class Watch(_Message):
    """A television is ready for the next picture."""

    type: Literal["watch"]
    token: Key
    seen: str = Field(max_length=64)
    """The `id` of the last that it drew."""


class FromSeat(_Message):
    seat_key: Key
    """Which seat of which story the phone meant, since it may have followed to another."""
    age: float = Field(default=0, ge=0, allow_inf_nan=False)
    """How many seconds it has waited on the phone."""


class Receipted(FromSeat):
    receipt: Key
    """The same each time that the message is sent, so that it counts once."""


class Box(BaseModel):
    """A box of words, as the phone was last shown it."""

    model_config = _Message.model_config

    key: BoxKey
    version: Id = 0
    source: Id | None = None


class Type(FromSeat):
    type: Literal["type"]
    box: Box
    base: Text
    """What the box had before this edit."""
    text: Text
    afresh: bool = False
    """All of that was typed over."""
    discard: bool = False
    """Unless it has had other words since, the box is thrown away, with any that are awaited."""
    scene: Scene | None = None
    step: Id = 0
    receipt: Key


class AddWords(Receipted):
    """Put these boxes' words in the journal."""

    type: Literal["add"]
    keys: list[BoxKey] = Field(min_length=1, max_length=20)


class ReadBoxes(FromSeat):
    type: Literal["read"]
    boxes: list[Box] = Field(max_length=20)


class ShowForm(FromSeat):
    type: Literal["form"]
    form: FormKey
    chosen: Values = Field(default_factory=dict)


class Pressed(FromSeat):
    shown_for: float = Field(default=0, ge=0, allow_inf_nan=False)
    """For how many seconds the phone had shown what was tapped."""


class Play(Receipted, Pressed):
    type: Literal["play"]
    offer: str = Field(max_length=200)
    token: Key
    step: Id | None = None
    """The one that its screen showed."""
    for_table: bool = False
    values: Values = Field(default_factory=dict)
    boxes: dict[str, Box] = Field(default_factory=dict, max_length=20)


class Undo(Pressed):
    type: Literal["undo"]
    token: Key


class Seen(BaseModel):
    model_config = _Message.model_config

    entry: Id
    seen: Text


class Check(FromSeat):
    """An edit to a passage, or the undoing of this phone's last."""

    type: Literal["check"]
    action: Literal["save", "name", "join", "drop", "undo"]
    entry: Id = 0
    seen: Text = ""
    """Its words, as the phone showed them."""
    more: Annotated[list[Seen], Field(max_length=500)] = []
    """The same of the others that are dropped with it."""
    speaker: Id | None = None


class Talk(FromSeat):
    """Hold the laptop's microphone."""

    type: Literal["talk"]
    box: Box | None = None
    limit: Id = _LARGEST_ID


class EditBoard(Receipted):
    type: Literal["board"]
    edit: Edit


class AddFigure(Receipted):
    """Of a name that was selected in the journal."""

    type: Literal["figure"]
    kind: Kind
    name: Text
    entry: Id | None = None
    key: FormKey = ""
    """The one whose name it is, if it is not a newcomer's."""


class Reading(FromSeat):
    type: Literal["reading"]
    scene: Scene | None
    """The oldest that the journal must keep, whatever scenes follow."""


class AskPictures(FromSeat):
    type: Literal["pictures"]
    values: list[PictureValue] = Field(max_length=12)


class Handout(FromSeat):
    type: Literal["handout"]
    action: Literal["show", "hide", "delete"]
    picture: PictureValue


class _OfAnUpload(FromSeat):
    upload: Key
    """It is also the receipt by which the photo is added once."""


class BeginPhoto(_OfAnUpload):
    type: Literal["begin photo"]


class PhotoPart(_OfAnUpload):
    type: Literal["photo"]
    size: int = Field(gt=0)
    at: Id
    data: str
    """In base64."""


class _Treatment(_OfAnUpload):
    use: Use
    tinted: bool


class PreviewPhoto(_Treatment):
    type: Literal["preview"]


class KeepPhoto(_Treatment):
    """As it was previewed."""

    type: Literal["keep photo"]
    section: FormKey = ""
    card: FormKey = ""
    """In who's who, or on the seat's own board. A handout has neither."""
    caption: Text = ""
    to: Id | None = None
    """The one seat that a private handout is for."""


class Simple(FromSeat):
    type: Literal[
        "pause", "leave", "earlier", "help", "recap", "skip recap", "figures", "stop talking"
    ]


AboutPictures = AskPictures | Handout | BeginPhoto | PhotoPart | PreviewPhoto | KeepPhoto
Message = (
    (Hello | Code | Ask | AskCaseFile | JoinTelevision | Watch)
    | AboutPictures
    | (Simple | Reading | Talk)
    | (Play | Undo | ShowForm | EditBoard | AddFigure)
    | (Type | AddWords | ReadBoxes | Check)
)
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read(text: str | bytes) -> tuple[int | None, Message | None]:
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
    return to_json({"type": "reply", "id": number, **answer}).decode()
