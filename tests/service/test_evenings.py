"""A laptop and two phones type, speak, undo and strike at random, and no word goes astray.

Each edit adds a marked word that is found nowhere else, among others that are always the same.
"""

from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.engine.boards import Edit
from coldopen.errors import IllegalMove, InvalidInput
from coldopen.games import GAMES
from coldopen.service import LAPTOP, Typing, phone_of
from coldopen.service.editing import Seen
from coldopen.service.form_values import OWN, words_in
from coldopen.story.element_words import wordless
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.remote.rig import Rig
from tests.service.hands import write
from tests.service.ledger import Ledger, markers
from tests.service.page import Page

_NAMES = {"rename": "name", "hand_over": "name"}
_ELEMENTS = ("buy:detail", "buy:event", "buy:place", "buy:scene", "buy:twist")
BOXES = {
    "agent-down": {**_NAMES, **dict.fromkeys(("join", "name_agent"), "name")},
    "hangover": {
        **_NAMES,
        **dict.fromkeys((*_ELEMENTS, "write", "clue:place", "clue:detail"), "words"),
        **dict.fromkeys(
            ("buy:character", "clue:character", "buy:place", "clue:place"), "words name"
        ),
        "join": "name",
    },
    "dtyb": {
        **_NAMES,
        **dict.fromkeys(("join", "correct_agent"), "name"),
        **dict.fromkeys(("threat", "reword_threat"), "threat"),
        **dict.fromkeys(("orders", "propose"), "goal"),
        "enlist": "name control cover line missed",
        "call": "obstacle",
        "flashback": "flashback",
        "help": "how",
        "hire": "name role",
        "recruit": "name role description",
    },
}
"""Each move that takes words, and its boxes. The test fails if it meets one that is not here."""
LATER = {"threat threat"}
"""Only a blank mission asks for this, and the next story has one."""
OPTIONS = {"hangover": {"holiday_rounds": 2, "blackout_rounds": 2}}
READ_OUT = {"goal", "twist", "text", "name", "role"}
"""The cells on Control's desk whose words the table may come to hear."""
ALIKE = ("{}", "No {}", "A guard blocks the stairs {}", "{} A guard blocks the stair")
PLAYS_ON = {"hangover": 0.9, "dtyb": 0.6}
"""How likely a move is when no form asks for a passage."""
HOW_OFTEN = {
    "use_a_phone": 10,
    "race": 6,
    "fill_in": 6,
    "write_in_the_box": 4,
    "write_on_the_board": 2,
    "undo": 4,
    "redo": 2,
    "speak": 3,
    "hear": 3,
    "reword": 2,
    "strike": 2,
    "rescue": 2,
    **dict.fromkeys(("split", "join", "move", "undo_an_edit"), 2),
    **dict.fromkeys(("rewind", "restart", "delete", "bring_back", "word_an_element"), 1),
    **dict.fromkeys(("add_to_a_scene", "name_a_scene"), 1),
}


def fields_of(offer):
    verb, _, subject = offer.id.partition(":")
    move = verb if subject.isdigit() else offer.id
    return {f"{move} {name}" for name in words_in(offer)}


class Evening:
    """Each thing that is done is followed by the ledger's check."""

    def __init__(self, folder, game, seed, offered, filled):
        self.rng, self.numbers, self.done = Random(seed), count(), []
        self.deeds = 0
        """How many things have been done besides playing on."""
        self.offered, self.filled, self.counts = offered, filled, Counter()
        self.wanted = {f"{m} {box}" for m, boxes in BOXES[game].items() for box in boxes.split()}
        *players, title, keep_out = self.settled = [self.marker() for _ in range(5)]
        folder.mkdir()
        pack = GAMES[game].packs[-(seed % 2)] if GAMES[game].pack_noun else None  # last is blank
        setup = Setup(game, players, OPTIONS.get(game, {}), seed, title, pack, keep_out=keep_out)
        self.rig = Rig(Story.create(folder / "story.coldopen", setup), folder)
        self.pages = [Page(self.rig.seat(seat)) for seat in (0, 1)]
        self.ledger, self.clips = Ledger(self.service, self.settled), []

    @property
    def service(self):
        return self.rig.laptop

    @property
    def story(self):
        return self.rig.story

    def marker(self):
        return f"Qz{next(self.numbers):05}z"

    def did(self, kind, *what, may_go=frozenset()):
        self.done.append(" ".join(map(str, (kind, *what))))
        self.counts[kind] += 1
        held = markers([page.held for page in self.pages])
        self.ledger.check(self.service, held, kind, may_go)
        for page in self.pages:
            sent, page.link.raw = markers(page.link.raw), []
            assert page.seat == 0 or not sent & self.ledger.never_public
            page.catch_up()

    # Typing.

    def edited(self, key, text, short=False, same_entry=False):
        """New words anywhere in a text, in place of one of its own, or in place of them all."""
        rng, ledger, new, words = self.rng, self.ledger, self.marker(), text.split(" ") * bool(text)
        afresh = bool(text) and (rng.random() < 0.2 or len(text) > (40 if short else 80))
        if afresh:
            words = []
        elif len(words) > 1 and rng.random() < 0.3:
            spare = [word for word in words if markers(text) - {word}]
            words.remove(rng.choice(spare or words))
        words.insert(rng.randint(0, len(words)), new if short else rng.choice(ALIKE).format(new))
        result = " ".join(words)
        # A passage that is typed over in a form stands as it was.
        spared = ledger.sight.told.keys() | ledger.sight.set_aside if afresh else set()
        mine = afresh and not same_entry and not any(markers(text) - spared)
        ledger.owed = ledger.owed - (set() if mine else markers(text) - markers(result)) | {new}
        if same_entry:
            ledger.seen_together.relate(markers(text) | {new})
        if key.startswith("board/") and (key.split("/")[-1] or "text") not in READ_OUT:
            ledger.never_public.add(new)
        return result, afresh

    def type_in(self, box, speaker=None, **how):
        text, afresh = self.edited(box.key, box.text, **how)
        self.service.drafts.type(Typing(box, text, afresh), LAPTOP.key, speaker, box)
        self.did("type", box.key, repr(text), afresh)

    def write_in_the_box(self):
        box, speaker = self.service.box(LAPTOP), self.rng.choice([*self.service.people, None])
        self.type_in(box.draft, speaker)
        if self.rng.random() < 0.7:
            self.ledger.speakers |= dict.fromkeys(markers(box.text), speaker)
            box.add()
            self.did("send", "the box")

    def open_offers(self):
        seats = (*self.service.seats, None)
        return [(who, o) for who in seats for o in self.story.offers(who) if not o.blocked]

    def choices(self, inputs, values, boxes):
        """For what has no default, and for words that are written instead of a choice."""
        chosen = {w["instead_of"]: OWN for w in inputs if w.get("instead_of") and boxes(w["name"])}
        blank = (w for w in inputs if values.get(w["name"], "") is None)
        return {w["name"]: self.rng.choice(w["choices"])["name"] for w in blank} | chosen

    def fill_in(self, who=None, offer=None, chosen=None, eager=False):
        """`eager` types in every box, and sends it."""
        if not offer:  # a full table is slow, and no different
            forms = [(who, o) for who, o in self.open_offers() if words_in(o) and o.id != "join"]
            busy = {page.form[0]["offer"]["id"] for page in self.pages if page.form}
            weights = [30 if o.id in busy else 1 if o.id in _NAMES else 6 for _, o in forms]
            ((who, offer),) = self.rng.choices(forms, weights)
        form = self.service.forms.open(who, offer, self.service.box(LAPTOP))
        form.choose(chosen or {})
        for name, wanted in words_in(offer).items():
            if eager or self.rng.random() < 0.6:
                box = form.boxes()[name]
                text, afresh = self.edited(box.key, box.text, short=wanted.limit < 200)
                self.ledger.optional |= markers(text) if wanted.instead_of else set()
                form.type(name, text, afresh)
                self.did("type", box.key, repr(text), afresh)
        drawn, boxes = form.show(), form.boxes()
        inputs = [wanted.model_dump() for wanted in drawn.inputs]
        form.choose(self.choices(inputs, drawn.values, lambda name: boxes[name].has_words))
        if not eager and (then := self.rng.random()) < 0.3:
            if then < 0.07:
                self.ledger.owed -= self.unsent_in([box.text for box in boxes.values()])
                form.discard()
                self.did("discard", form.key)
            return False
        try:
            form.send()
        except IllegalMove:
            self.did("type", "refused", form.key)
            return False
        self.filled |= {f for f in fields_of(offer) if markers(boxes[f.split()[1]].text)}
        self.did("send", form.key)
        if self.rng.random() < 0.3 and not self.story.undo_blocked:  # second thoughts
            self.undo()
            again = [(who, o) for o in self.story.offers(who) if o.id == offer.id and not o.blocked]
            for pair in again if not eager else ():
                self.fill_in(*pair)
            if eager:
                self.redo()
        return True

    def unsent_in(self, texts):
        """Discarding a box takes nothing from the journal or the table."""
        return markers(texts) - self.ledger.sent

    def rescue(self):
        for draft in self.service.unsent(LAPTOP)[:1]:
            if draft.secret or self.rng.random() < 0.3:
                self.ledger.owed -= self.unsent_in(draft.text)
                self.service.drafts.discard(draft.key, draft.source)
                self.did("discard", draft.key)
            else:
                self.service.box(LAPTOP).add(draft.key)
                self.did("send", "unsent", draft.key)

    def a_cell(self):
        section = self.rng.choice(self.service.boards.of(0).sections)
        if section.question and (not section.cards or self.rng.random() < 0.2):
            return Edit(kind="add", section=section.name, before=section.asks_before)
        card = self.rng.choice(section.cards)
        cell = self.rng.choice([c for c in section.cells if not c.span and c.name != "picture"])
        return Edit(kind="write", section=section.name, card=card.key, cell=cell.name)

    def write_on_the_board(self):
        if self.service.boards.of(0):
            box = self.service.boards.box(0, (edit := self.a_cell()).place)
            text, afresh = self.edited(box.key, box.text, short=True)
            kind = self.rng.choice([edit.kind, edit.kind, "type"])
            typed = {"kind": kind, "text": text, "afresh": afresh}
            with suppress(InvalidInput):
                self.service.boards.edit(0, edit.model_copy(update=typed))
            self.did("type", box.key, typed)

    # The editor.

    def an_entry(self):
        """One of the latest few, which an undo may yet reach."""
        entries = [p for p in self.ledger.sight.shown if not p.struck][-4:]
        return self.rng.sample(entries, min(1, len(entries)))

    def reword(self, *passages):
        editing = self.service.editing
        for passage in passages or self.an_entry():
            box = editing.box(passage.entry)
            text, afresh = self.edited(box.key, box.text, same_entry=True)
            editing.type(passage.entry, Typing(box, text, afresh), LAPTOP.key)
            self.did("type", box.key, repr(text), afresh)
            if self.rng.random() < 0.7:
                editing.save(passage.entry)
                self.did("send", box.key)

    def delete(self):
        for passage in self.an_entry():
            self.service.editing.delete(passage.entry)
            self.did("mend", "delete", passage.entry)

    def bring_back(self):
        for passage in self.ledger.sight.aside[-1:]:
            self.service.editing.restore(passage.entry)
            self.did("send", "bring back", passage.entry)

    def add_to_a_scene(self):
        scene = self.rng.choice(self.story.journal(None).scenes()).id
        self.type_in(self.service.drafts.get(f"scene/{scene}"))
        if self.rng.random() < 0.7:
            self.service.editing.add_to_scene(None, scene)
            self.did("send", "scene", scene)

    def name_a_scene(self):
        scene, name = self.rng.choice(self.story.journal(None).scenes()), self.marker()
        self.ledger.owed = self.ledger.owed - markers(scene.name) | {name}
        self.ledger.sent_together.relate(markers(scene.name) | {name})
        self.ledger.seen_together.relate(markers(scene.name) | {name})
        write(self.service, f"title/{scene.id}", name)
        self.did("send", "scene name", name)

    def word_an_element(self):
        for element in wordless(self.story)[-1:]:
            self.type_in(self.service.drafts.get(element.key))
            if self.rng.random() < 0.7:
                self.service.editing.give_words(element.key)
                self.did("send", element.key)

    def rearrange(self, job, *what):
        """It may be refused. Either way the game stays as it was."""
        before = self.story.steps.head.id, [offer.id for _, offer in self.open_offers()]
        with suppress(InvalidInput):
            job(*what)
            self.counts[job.__name__] += 1
        assert before == (self.story.steps.head.id, [offer.id for _, offer in self.open_offers()])
        self.did("mend", job.__name__, *what)
        if job.__name__ != "undo" and self.rng.random() < 0.3:
            self.rng.choice([self.undo_an_edit, self.strike])()

    def split(self, *passages):
        def split(entry, at):
            self.ledger.parted |= {entry, self.service.editing.split(entry, at)}

        for passage in passages or self.an_entry():
            if len(markers(passage.text)) < 2:
                self.reword(passage)
            words = self.service.editing.box(passage.entry).text
            spaces = [at for at, letter in enumerate(words) if letter == " "]
            self.rearrange(split, passage.entry, self.rng.choice(spaces or [0]))

    def join(self):
        def join(seen):
            self.ledger.parted.add(self.service.editing.join(seen))

        for passage in self.an_entry():
            self.rearrange(join, Seen.of(passage))

    def move(self):
        scene = self.rng.choice(self.story.journal(None).scenes()[-4:])
        after = self.rng.choice([None, *(item.place for item in scene.items)])
        for passage in self.an_entry():
            self.rearrange(self.service.editing.move, [passage.entry], scene.id, after)

    def undo_an_edit(self):
        """Only those that leave every word in the story, so that the ledger need not follow."""
        editing, redo = self.service.editing, self.rng.random() < 0.3

        def undo():
            texts = editing.undo(redo=redo).changes
            rows = filter(None, map(self.story.entries.rows.of_text, texts))
            self.ledger.parted |= {row.id for row in rows}

        for edit in (editing.edits.undone if redo else editing.edits.done)[None][-1:]:
            if edit.label.startswith(("Split", "Joined", "Moved", "Left out", "Brought")):
                self.rearrange(undo)

    # Speech.

    def speak(self):
        service, dictation, clip = self.service, self.service.dictation, f"clip {self.marker()[2:]}"
        seat = self.rng.choice(service.seats)
        device = self.rng.choice([LAPTOP, phone_of(service.people[seat])])
        boxes = [None, None, service.box(device).draft]
        boxes += (service.editing.box(p.entry) for p in self.an_entry() if device is LAPTOP)
        for offer in self.story.offers(seat):
            if not (offer.blocked or offer.secret) and (words := words_in(offer)):
                form = service.forms.open(seat, offer, service.box(device))
                boxes += [box for name, box in form.boxes().items() if words[name].passage][:1]
        box = self.rng.choice(boxes[:6])
        to = dictation.to_journal(seat)
        if box:
            to = dictation.to_box(box, device.key, service.people[seat])
        dictation.expect(clip, to)
        self.clips.append((clip, to))
        self.did("speak", to.draft)
        if self.rng.random() < 0.4:
            self.hear()

    def hear(self):
        for clip, to in self.clips[:1]:
            del self.clips[0]
            words = "" if self.rng.random() < 0.2 else self.rng.choice(ALIKE).format(self.marker())
            self.ledger.owed |= markers(words) if self.service.dictation.wants(clip) else set()
            self.service.dictation.arrive(clip, to, words)
            self.did("hear" if words else "mend", "clip for", to.draft, repr(words))

    # Phones.

    def a_page(self):
        return self.rng.choice([page for page in self.pages if page.seat is not None])

    def race(self):
        """A phone's link stalls with a form open, and the laptop goes for the same words."""
        page = self.a_page()
        page.stalled = False
        self.deliver(page)
        if page.outbox:
            return
        page.catch_up()
        if self.rng.random() < 0.5:
            self.phone_box(page)
            self.deliver(page)
        self.open_a_form(page)
        page.stalled = True
        key = self.rng.choice(
            [page.latest["box"]["draft"]["key"], *(page.form[2].values() if page.form else ())]
        )
        self.get_there_first(page, key)
        for _ in range(self.rng.randrange(3)):
            acts = (self.fill_in, self.fill_in, self.speak, self.reword, self.undo, self.strike)
            self.rng.choice(acts)()
        if not page.is_busy("add", "play"):
            self.phone_type(page, key, short=True)
            self.phone_form(page)
        page.stalled = False
        self.deliver(page)

    def get_there_first(self, page, key):
        """Speech or the laptop changes a box that a phone is showing."""
        box, person = (
            self.service.drafts.get(key, page.boxes[key]["source"]),
            self.service.people[page.seat],
        )
        if "phone:" in key or self.rng.random() < 0.3:
            to = self.service.dictation.to_box(box, phone_of(person).key, person)
            self.clips.insert(0, (f"clip {self.marker()[2:]}", to))
            self.service.dictation.expect(*self.clips[0])
            self.did("speak", key)
            self.hear()
        else:
            self.type_in(box, person, short=True)

    def use_a_phone(self):
        page = self.a_page()
        if self.rng.random() < 0.25:
            page.stalled = not page.stalled
            page.catch_up()
        if not page.is_busy("add", "play"):  # the page takes no typing meanwhile
            acts = (self.phone_box, self.phone_form, self.phone_form, self.phone_rescue)
            self.rng.choice((*acts, self.phone_board, self.phone_mend))(page)
        self.deliver(page)

    def deliver(self, page):
        while page.outbox and not page.stalled:
            letter, lost, step = page.outbox[0], self.rng.random() < 0.25, self.story.step
            counted = letter.counted
            error = page.deliver(reply_is_lost=lost)
            page.stalled = lost
            assert not counted or step == self.story.step, "A resent move was made again."
            self.counts["lost reply"] += lost
            said = {k: v for k, v in letter.message.items() if k not in ("seat_key", "receipt")}
            kind = "type" if said["type"] == "type" else "send"
            self.did(kind, "from phone", page.seat, said, error, "(reply lost)" * lost)

    def phone_type(self, page, key, **how):
        text, afresh = self.edited(key, page.text(key), **how)
        page.type(key, text, afresh)
        self.done.append(f"(phone {page.seat} types in {key}: {text!r})")
        return text

    def phone_box(self, page):
        self.phone_type(page, key := page.latest["box"]["draft"]["key"])
        if self.rng.random() < 0.6:
            page.post(page.adding(key), key)

    def open_a_form(self, page):
        def weight(offer):
            worded = any(wanted["kind"] == "words" for wanted in offer["inputs"])
            same = page.form and page.form[0]["offer"]["id"] == offer["id"]
            return 0 if offer["blocked"] or not worded else 9 if same else 1

        moves = page.screen["moves"]
        if any(weights := [weight(move["offer"]) for move in moves]):
            (move,) = self.rng.choices(moves, weights)
            if form := page.ask("form", form=move["form"]).get("form"):
                page.form = (
                    move,
                    form,
                    {name: page.show(box) for name, box in form["boxes"].items()},
                )

    def phone_form(self, page):
        self.open_a_form(page)
        if not page.form:
            return
        move, form, keys = page.form
        for wanted in form["inputs"]:
            if wanted["name"] in keys and self.rng.random() < 0.7:
                self.phone_type(page, keys[wanted["name"]], short=wanted["limit"] < 200)
        boxes = {name: page.name_of(key) for name, key in keys.items()}
        if (then := self.rng.random()) < 0.15:
            self.phone_discard(page, *keys.values())
        elif then < 0.7:
            values = form["values"] | self.choices(form["inputs"], form["values"], keys.get)
            named = {"offer": move["offer"]["id"], "token": move["offer"]["token"]}
            named |= {"for_table": move["for_table"], "step": page.screen["step"], "shown_for": 2.0}
            play = page.seated(
                "play", values=values, boxes=boxes, receipt=self.marker()[2:], **named
            )
            page.post(play, *keys.values())
            page.form = None

    def phone_discard(self, page, *keys):
        """Only what it shows is given up."""
        self.ledger.owed -= self.unsent_in(list(map(page.text, keys)))
        for key in keys:
            page.type(key, "", discard=True)

    def phone_rescue(self, page):
        unsent = page.latest["unsent"]["drafts"][page.latest["seated"]["key"]]
        for key in map(page.show, unsent[:1]):
            if self.rng.random() < 0.3:
                self.phone_discard(page, key)
            else:
                page.post(page.adding(key), key)

    def phone_board(self, page):
        drafts = page.latest["board"]["drafts"]
        if drafts and (edit := self.a_cell()).place in drafts:
            key = page.show(drafts[edit.place])
            edit = edit.model_copy(update={"text": self.phone_type(page, key, short=True)})
            if self.rng.random() < 0.7:
                message = page.seated("board", edit=edit.model_dump(), receipt=self.marker()[2:])
                page.post(message, key, leaves="" if edit.kind == "add" else None)

    def phone_mend(self, page):
        for passage in self.an_entry():
            for draft in page.ask("read", boxes=[{"key": f"entry/{passage.entry}"}]).get(
                "drafts", ()
            ):
                self.phone_type(page, key := page.show(draft), same_entry=True)
                page.post(page.seated("check", action="save", entry=passage.entry), key)

    def seat_phones(self):
        """After a seat has changed hands."""
        for seat in {0, 1} - {page.seat for page in self.pages}:
            self.rig.room.release(seat)
            self.pages.append(Page(self.rig.seat(seat)))
            self.did("seat", seat)

    # The course of play.

    def play_on(self):
        move = sensible_move(self.story, [*self.service.seats, None], self.rng)
        offer = next(o for o in self.story.offers(move.seat) if o.id == move.offer_id)
        if not (words_in(offer) and self.fill_in(move.seat, offer, move.values, eager=True)):
            self.service.play(move.seat, offer.id, move.values)
            self.did("send", offer.id)

    def undo(self):
        if not self.story.undo_blocked:
            self.service.undo()
            self.did("travel", "undo")

    def redo(self):
        if self.service.can_redo:
            self.service.redo()
            self.did("travel", "redo")

    def rewind(self):
        if self.story.step:
            step = max(0, self.story.step - self.rng.randint(1, 3))
            self.service.rewind(step, self.rng.random() < 0.5)
            self.did("travel", "rewind")

    def strike(self):
        """One of the latest few texts on the pause screen's list, or any."""
        listed = [(text, markers(body)) for text, body in self.story.journal(None).typed()]
        if marked := [(text, words) for text, words in listed if words - {*self.settled}]:
            text, words = self.rng.choice(marked[: self.rng.choice((1, 4, 100))])
            self.did("strike", text, words, may_go=self.ledger.strike(self.service, text, words))
            self.ledger.check_files(self.service)

    def restart(self):
        self.ledger.check_files(self.service)
        self.story.close()
        self.rig = Rig(Story.open(self.story.path), self.rig.folder)
        for page in self.pages:
            page.link = self.rig.phone(token := page.link.token)
            page.link.latest["token"] = {"token": token}
        self.did("restart")

    def act(self, hurry):
        """In a hurry it stops only for boxes that it has not yet filled."""
        self.seat_phones()
        offers = self.open_offers()
        self.offered.update(*(fields_of(offer) for _, offer in offers))
        new = [(who, offer) for who, offer in offers if fields_of(offer) - self.filled]
        if new and self.fill_in(*self.rng.choice(new), eager=True):
            return
        short_cuts = ["buy:detail"] * (self.rng.random() < 0.03) + ["done"] * hurry  # said aloud
        for who, offer in (pair for cut in short_cuts for pair in offers if pair[1].id == cut):
            if not self.story.preview(who, offer.id).refusal:
                self.service.play(who, offer.id)
                self.did("send", offer.id)
                return
        telling = any(w.passage for _, offer in offers for w in words_in(offer).values())
        if hurry or self.rng.random() < (0.1 if telling else PLAYS_ON.get(self.story.game.id, 0.3)):
            self.play_on()
        else:
            self.deeds += 1
            getattr(self, self.rng.choices(list(HOW_OFTEN), HOW_OFTEN.values())[0])()

    def play(self, least):
        """It goes on for as long as there are boxes to reach."""
        for number in range(2000):
            if self.story.finished or (
                self.deeds >= least and not self.wanted - self.filled - LATER
            ):
                break
            self.act(hurry=self.deeds >= least)
            if number % 30 == 0 and self.deeds < least:
                self.ledger.check_exports(self.service)
        self.service.narrate(0, f"{self.marker()} {self.marker()}")
        self.did("send", "a last line")
        self.split(self.ledger.sight.shown[-1])
        for deed in (self.move, self.strike, self.restart):
            deed()
        self.ledger.check_exports(self.service, (".html", ".md", ".docx"))


def pass_an_evening(folder, game, seed, least, offered, filled):
    evening = Evening(folder, game, seed, offered, filled)
    try:
        evening.play(least)
    except Exception as error:
        error.add_note(f"Seed {seed}, after:\n" + "\n".join(evening.done[-15:]))
        raise
    finally:
        evening.story.close()
    return evening


@pytest.mark.parametrize("game", GAMES)
def test_every_word_is_where_it_should_be(game, tmp_path, thorough):
    offered, filled, counts = set(), set(), Counter()
    for seed in range(12 if thorough else 2):
        folder = tmp_path / str(seed)
        evening = pass_an_evening(folder, game, seed, 200 if thorough else 50, offered, filled)
        counts += evening.counts
    assert filled == offered == evening.wanted
    assert counts.keys() >= {"split", "move", "strike", "restart", "travel", "hear", "lost reply"}
