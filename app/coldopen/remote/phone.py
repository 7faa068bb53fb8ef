"""What the room knows of one open page, and that page's side of the laptop's microphone."""

from dataclasses import dataclass, field

from coldopen.engine.state import Person
from coldopen.errors import IllegalMove
from coldopen.remote import messages
from coldopen.remote.link import Connection
from coldopen.remote.screens import encode
from coldopen.remote.seat_actions import SeatActions
from coldopen.service import StoryService
from coldopen.service.recap import Recap

SCENES_AT_FIRST = 2


@dataclass(frozen=True)
class SeatRequest:
    """A phone that is asking for a seat. It shows the same number as the laptop."""

    number: int
    seat: int | None
    person: Person | None
    """A latecomer, who wants a new seat, has neither."""
    name: str
    replaces: bool = False
    """Another phone has the seat, and is away."""


@dataclass(eq=False)
class Phone:
    connection: Connection
    token_digest: str | None = None
    greeted: bool = False
    knows_code: bool = False
    request: SeatRequest | None = None
    declined: bool = False
    forestalled: bool = False
    """Another phone got the seat, or came back to it, while this one was asking."""
    seat_key: str | None = None
    """The seat that it was last shown."""
    scenes: int = SCENES_AT_FIRST
    reading: tuple[str, str] | None = None
    """A seat’s key, and the oldest scene that must not be taken from under its reader."""
    recap: Recap | None = None
    """The one that it was given, and may still be showing."""
    photos: set[str] = field(default_factory=set)
    """Those that it has asked for, so that it can be told when one goes."""
    sent: dict[str, str] = field(default_factory=dict)

    def show(self, topic: str, text: str) -> None:
        """Only news is sent, so that nobody can tell when another seat does something secret."""
        if self.sent.get(topic) != text:
            self.sent[topic] = text
            self.connection.send(text, topic)

    def sit(self, seat_key: str) -> None:
        self.request = None
        if seat_key != self.seat_key:
            self.seat_key, self.scenes, self.sent = seat_key, SCENES_AT_FIRST, {}
            self.photos = set()


def show_microphone(service: StoryService | None, phone: Phone) -> None:
    """A phone that has no seat is told no names, and one without the code nothing."""
    sign, seated = service and service.microphone, phone.seat_key is not None
    caption = sign.caption if sign and (seated or phone.knows_code) else ""
    button = sign.button if sign and seated else None
    if caption or "microphone" in phone.sent:
        caption = caption if seated else caption and "Microphone on"
        held = bool(button and button.is_held_by(phone))
        phone.show(
            "microphone", encode("microphone", caption=caption, button=bool(button), held=held)
        )


def talk(
    service: StoryService, actions: SeatActions, phone: Phone, seat: int, message: messages.Talk
) -> None:
    button = service.microphone.button
    if not button:
        raise IllegalMove("Voice is off. It is switched on at the laptop.")
    button.hold(phone, actions.speech_destination(seat, message))


def let_go(service: StoryService, phone: Phone) -> None:
    if service.microphone.button:
        service.microphone.button.release(phone)
