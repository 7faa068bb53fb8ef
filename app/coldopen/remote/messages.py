"""Everything that a phone may send."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from coldopen.engine.boards import Edit
from coldopen.words import clean


def _cleaned(value: object) -> object:
    """Drafts are sent back to phones, so they must hold nothing that JSON cannot carry."""
    return clean(value) if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_cleaned)]
Values = dict[str, Annotated[Any, BeforeValidator(_cleaned)]]
FormKey = Annotated[str, Field(max_length=500)]
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Scene = Annotated[str, Field(pattern=r"^[0-9]{1,10}\.[0-9]{1,10}$")]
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
    seat_key: Key | None = None
    reading: Scene | None = None
    """What `Reading` last said for that seat, before the link was lost."""


class Code(_Message):
    type: Literal["code"]
    code: str = Field(max_length=64)
    scanned: bool = False


class Ask(_Message):
    """Ask for a seat, or for none after all."""

    type: Literal["ask"]
    seat: int | None


class FromSeat(_Message):
    seat_key: Key
    """Which seat of which story the phone meant, since it may have followed to another."""
    age: float = Field(default=0, ge=0, allow_inf_nan=False)
    """How many seconds it has waited on the phone."""


class Receipted(FromSeat):
    receipt: Key
    """The same each time that the message is sent, so that it counts once."""


class Typed(FromSeat):
    strikes: int = 0
    """How many strikes there had been when its words were begun."""

    @property
    def words(self) -> list[str]:
        raise NotImplementedError


class _Filled(Typed):
    form: FormKey = ""
    values: Values = Field(default_factory=dict)
    typed: list[str] = Field(default_factory=list)
    """Which of the values are words."""

    @property
    def words(self) -> list[str]:
        return [str(value) for name, value in self.values.items() if name in self.typed]


class Move(FromSeat):
    offer: str = Field(max_length=200)
    token: Key
    values: Values = Field(default_factory=dict)
    for_table: bool = False


class Play(Move, _Filled, Receipted):
    type: Literal["play"]


class AskPreview(Move):
    type: Literal["preview"]


class Undo(FromSeat):
    type: Literal["undo"]
    token: Key


class OpenForm(FromSeat):
    type: Literal["form"]
    form: FormKey


class KeepForm(_Filled):
    type: Literal["keep"]


class DiscardForm(FromSeat):
    type: Literal["discard"]
    form: FormKey
    selected: str


class RescueForm(_Filled, Receipted):
    """Put a form's words in the journal, since its move has gone."""

    type: Literal["rescue"]


class BoxWords(Typed):
    text: Text
    scene: str | None = Field(default=None, pattern=r"^[0-9.]{0,40}$")
    """The last scene that the phone had heard of when they were begun."""

    @property
    def words(self) -> list[str]:
        return [self.text]


class SaveDraft(BoxWords):
    type: Literal["draft"]


class Narrate(BoxWords, Receipted):
    type: Literal["narrate"]


class CheckHeard(FromSeat):
    type: Literal["check"]
    action: Literal["keep", "join", "drop", "bring back"]
    clip: Annotated[Text, Field(max_length=200)]
    seen: Text
    """The passage's words, as the phone showed them."""


class MendHeard(Typed):
    type: Literal["mend"]
    clip: Annotated[Text, Field(max_length=200)]
    seen: Text
    text: Text

    @property
    def words(self) -> list[str]:
        return [self.text]


class Talk(FromSeat):
    """Hold the laptop's microphone. Without a form, the words go to the journal."""

    type: Literal["talk"]
    form: FormKey = ""
    selected: str = ""
    name: str = ""
    shown: Text = ""
    """What that field of the form has in it."""
    strikes: int = 0


class EditBoard(Typed):
    type: Literal["board"]
    edit: Edit
    receipt: Key | None = None
    """A draft needs none."""

    @property
    def words(self) -> list[str]:
        return [self.edit.text]


class Reading(FromSeat):
    type: Literal["reading"]
    scene: Scene | None
    """The oldest that the journal must keep, whatever scenes follow."""


class Simple(FromSeat):
    type: Literal["pause", "leave", "earlier", "help", "recap", "stop talking"]


Message = (
    (Beat | Hello | Code | Ask | Simple | Reading | Talk)
    | (Play | AskPreview | Undo)
    | (OpenForm | KeepForm | DiscardForm | RescueForm)
    | (SaveDraft | Narrate | EditBoard)
    | (CheckHeard | MendHeard)
)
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
