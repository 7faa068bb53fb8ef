"""A phone's side of the laptop's microphone: the sign that it is open, and a button to talk."""

from coldopen.errors import IllegalMove
from coldopen.remote import messages
from coldopen.remote.phone import Phone
from coldopen.remote.screens import encode
from coldopen.remote.seat_actions import SeatActions
from coldopen.service import StoryService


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
