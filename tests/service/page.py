"""The phone's page, as far as words go: its boxes and its outbox, on a link that stalls."""

from dataclasses import dataclass

from tests.remote.rig import Inbox


@dataclass
class Letter:
    message: dict
    keys: tuple = ()
    leaves: str | None = None
    tried: bool = False
    counted: bool = False
    """The laptop has taken it, whether or not the page knows."""


class Page(Inbox):
    """`latest` is what has got through to it. `link` has all that the laptop has sent."""

    def __init__(self, link):
        super().__init__()
        self.link, self.stalled = link, False
        self.outbox, self.refused = [], []
        self.boxes = {}
        """By key, as the laptop last showed them."""
        self.form = None
        self.catch_up()

    @property
    def seat(self):
        return self.link.screen.get("seat") if self.link.screen["screen"] == "table" else None

    @property
    def held(self):
        return [letter.leaves for letter in (*self.outbox, *self.refused)]

    def catch_up(self):
        if not self.stalled and self.seat is not None:
            self.latest = dict(self.link.latest)
            self.show(self.latest["box"]["draft"])

    def show(self, draft):
        self.boxes[draft["key"]] = draft
        return draft["key"]

    def ask(self, kind, **fields):
        """Nothing is answered on a stalled link."""
        if self.stalled or self.link.say(self.seated(kind, **fields)):
            return {}
        return self.link.latest["reply"]

    def text(self, key):
        pending = [
            each.leaves for each in self.outbox if key in each.keys and each.leaves is not None
        ]
        return pending[-1] if pending else self.boxes[key]["text"]

    def name_of(self, key):
        return {name: self.boxes[key][name] for name in ("key", "version", "source")}

    def type(self, key, text, afresh=False, discard=False):
        """An edit is folded into the last of its box, if the laptop cannot have had that."""
        last = next((each for each in reversed(self.outbox) if key in each.keys), None)
        edit = last.message if last else {}
        if edit.get("type") == "type" and not (last.tried or edit["discard"]):
            edit |= {"text": text, "afresh": afresh or edit["afresh"], "discard": discard}
            last.leaves = text
        else:
            box = edit.get("box", self.boxes[key]) | {"text": self.text(key)}
            how = {"afresh": afresh, "discard": discard, **self.latest["journal"]["moment"]}
            self.post(self.typing(text, box, **how), key, leaves=text)

    def post(self, message, *keys, leaves=None):
        self.outbox.append(Letter(message, keys, leaves))

    def is_busy(self, *kinds):
        return any(letter.message["type"] in kinds for letter in self.outbox)

    def deliver(self, reply_is_lost):
        """The oldest letter, which is sent again until it is answered."""
        letter = self.outbox[0]
        letter.tried = True
        error, reply = self.link.say(letter.message), self.link.latest["reply"]
        letter.counted |= not (error or reply.get("retry"))
        if not (reply_is_lost or reply.get("retry")):
            del self.outbox[0]
            if error and letter.message["type"] == "type":
                self.refused.append(letter)
            if "draft" in reply:
                self.show(reply["draft"])
        return error
