"""A room around the real service, with phones that are plain objects."""

import json
import secrets
from contextlib import nullcontext
from itertools import count

from coldopen.bots import sensible_move
from coldopen.remote import messages
from coldopen.remote.room import Room
from coldopen.remote.seats import SeatBook
from coldopen.service import StoryService


class Inbox:
    """All that one phone has been sent."""

    def __init__(self):
        self.raw = []
        self.latest = {}

    def take(self, text, attached=b""):
        self.raw.append(text)
        message = json.loads(text)
        if attached:
            message["attached"] = attached
        self.latest[message["type"]] = message
        return message

    @property
    def screen(self):
        return self.latest["screen"]

    @property
    def token(self):
        return self.latest["token"]["token"]

    def seated(self, kind, **fields):
        return {"type": kind, "seat_key": self.latest["seated"]["key"], **fields}

    def _offered(self, offer_id):
        return next(move for move in self.screen["moves"] if move["offer"]["id"] == offer_id)

    def move(self, offer_id, values=None, shown_for=2.0):
        """The message that makes one of the moves on its screen, with the words in its boxes."""
        move = self._offered(offer_id)
        named = {"offer": offer_id, "token": move["offer"]["token"], "for_table": move["for_table"]}
        named |= {"step": self.screen["step"], "shown_for": shown_for}
        return self.seated("play", values=dict(values or {}), receipt=secrets.token_hex(8), **named)

    def moves(self, offer_id, values):
        """The messages that type a move's words, and then the one that makes it."""
        values, edits = dict(values), []
        for wanted in self._offered(offer_id)["offer"]["inputs"]:
            if wanted["kind"] == "words" and (words := values.pop(wanted["name"], "")):
                box = {"key": f"{self.form_key(offer_id)}/{wanted['name']}"}
                edits.append(self.typing(words, box))
                values.pop(wanted["instead_of"], None)
        return [*edits, self.move(offer_id, values)]

    def form_key(self, offer_id):
        return self._offered(offer_id)["form"]

    def typing(self, text, box=None, **more):
        """An edit of a box as it was shown, which is the journal's unless another is given."""
        box = box or self.latest["box"]["draft"]
        named = {name: box[name] for name in ("key", "version", "source") if name in box}
        edit = {"box": named, "base": box.get("text", ""), "text": text}
        return self.seated("type", **edit, receipt=secrets.token_hex(8), **more)

    def adding(self, *keys):
        keys = list(keys) or [self.latest["box"]["draft"]["key"]]
        return self.seated("add", keys=keys, receipt=secrets.token_hex(8))

    def telling(self, text, **more):
        return [self.typing(text, **more), self.adding()]

    @property
    def draft(self):
        return self.latest["box"]["draft"]["text"]


class Handset(Inbox):
    together = nullcontext

    def __init__(self, room, token=None, device="127.0.0.1"):
        super().__init__()
        self.device, self._room, self._ids = device, room, count()
        room.opened(self)
        self.say({"type": "hello", "token": token})

    def send(self, text, topic=None, attached=b""):
        self.take(text, attached)

    def send_when_made(self, make, topic):
        self.take(*make())

    def say(self, message):
        """Send a message, and return the refusal if there is one."""
        number, understood = messages.read(json.dumps({**message, "id": next(self._ids)}))
        assert understood
        self._room.received(self, understood)
        assert self.latest["reply"]["id"] == number
        return self.latest["reply"].get("error")

    def says(self, messages):
        """As far as the first refusal."""
        return next(filter(None, map(self.say, messages)), None)

    def form(self, offer_id, **chosen):
        assert not self.say(self.seated("form", form=self.form_key(offer_id), chosen=chosen))
        return self.latest["reply"]["form"]

    def ask_for(self, seat):
        assert not self.say({"type": "code", "code": self._room.code.text})
        return self.say({"type": "ask", "seat": seat})

    def hang_up(self):
        self._room.closed(self)


class Rig:
    def __init__(self, story, folder):
        self.folder = folder
        self.room = Room(SeatBook(folder), lambda: None)
        self.open(story)

    def open(self, story):
        self.story, self.laptop = story, StoryService(story)
        self.moving = False
        """Stands for the motion of the laptop's table."""
        self.room.attach(self.laptop, lambda: self.moving)

    def phone(self, token=None, **more):
        return Handset(self.room, token, **more)

    def seat(self, seat):
        phone = self.phone()
        assert not phone.ask_for(seat)
        self.room.approve(self.room.requests[-1])
        return phone

    def seat_everyone(self):
        return [self.seat(seat) for seat in self.story.state.seats]

    def play_until(self, offer_id, rng):
        """Play on at the laptop until this is on offer, and return who it is offered to."""
        everyone = [*self.story.state.seats, None]
        while True:
            for who in everyone:
                if any(o.id == offer_id and not o.blocked for o in self.story.offers(who)):
                    return who
            move = sensible_move(self.story, everyone, rng)
            self.laptop.play(move.seat, move.offer_id, move.values)

    @property
    def states(self):
        return [place.state for place in self.room.statuses]
