"""Follow each marked word of an evening, by what was done and by what people can see."""

import re
from collections import defaultdict

from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.journal.journal import strikable
from coldopen.journal.scenes import passages
from coldopen.service import LAPTOP, phone_of
from coldopen.service.form_values import words_in
from coldopen.story.element_words import wordless
from tests.export.readers import export, read_back
from tests.storage.faults import files_in

MARKER = re.compile("Qz[0-9]{5}z")


def markers(thing):
    return set(MARKER.findall(thing if isinstance(thing, str) else str(thing)))


class Sight:
    """All the words that can be got at, just now, from the laptop and from phones."""

    def __init__(self, service):
        story = service.story
        journal = story.journal(None)
        scenes = journal.scenes()
        self.players = markers(story.players)
        self.step, self.people = story.steps.head.id, service.people
        self.scenes = {scene.id for scene in scenes}
        self.shown, self.aside = passages(scenes), journal.set_aside(scenes)
        self.told = {
            word: p.person
            for scene in scenes
            for p in passages([scene])
            for word in MARKER.findall(p.text)
        }
        self.entries = {word: p.entry for p in self.shown for word in MARKER.findall(p.text)}
        self.places = {p.entry: (p.person, s.id) for s in scenes for p in passages([s])}
        self.set_aside = markers([p.text for p in self.aside if not p.deleted])
        self.deleted = markers([p.text for p in self.aside if p.deleted])
        self.lines = markers([[s.title, *(item.text for item in s.items)] for s in scenes])
        self.public = markers([service.view, service.recaps.now, service.whos_who.all]) | self.lines
        self.control = markers([story.view(0), story.own_pack(0)])
        self.boxes = dict(_boxes(service, scenes, self.shown + self.aside))
        self.typed = markers([box.text for box in self.boxes.values() if box.live])
        self.texts = [body for _, body in story.texts.typed()]

    @property
    def words(self):
        return self.public | self.control | self.set_aside | self.deleted | self.typed


def _boxes(service, scenes, entries):
    """Only those that a front end would open."""
    drafts, story = service.drafts, service.story
    used = {draft.key for draft in drafts.with_words()}
    keys = [*(f"scene/{scene.id}" for scene in scenes), *(one.key for one in wordless(story))]
    keys += (f"entry/{p.entry}" for p in entries if not p.struck)
    found = [drafts.get(key) for key in used.intersection(keys)]
    found += service.boards.boxes(0).values()
    for seat, device in ((None, LAPTOP), *enumerate(map(phone_of, service.people))):
        box = service.box(device)
        found += box.draft, *service.unsent(device)
        for who in (*service.seats, None) if seat is None else (seat, None):
            for offer in story.offers(who):
                key = service.forms.key(who, offer, box)
                if not offer.blocked and any(f"{key}/{name}" in used for name in words_in(offer)):
                    found += service.forms.open(who, offer, box).boxes().values()
    return ((box.key, box) for box in found)


class Kin:
    """Words that have stood together in one text."""

    def __init__(self):
        self._groups = {}

    def of(self, words):
        return set().union(*(self._groups.get(word, {word}) for word in words))

    def relate(self, words):
        if len(words) > 1:
            group = self.of(words)
            self._groups |= dict.fromkeys(group, group)


class Ledger:
    def __init__(self, service, settled):
        """`settled` has the words of the setup."""
        self.owed = set()
        """Typed or heard, and neither discarded, typed over nor struck."""
        self.struck, self.in_the_journal, self.sent = set(), set(), set(settled)
        self.never_public, self.speakers = set(), {}
        self.optional = set()
        """Written instead of a choice, and so given up if the move is made with that."""
        self.with_step = defaultdict(set)
        self.sent_together, self.seen_together = Kin(), Kin()
        self.parted = set()
        """The entries of passages that were split or joined, or were once."""
        self.sight = Sight(service)

    def check(self, service, held, did, may_go=frozenset()):
        """After one thing has been done. `held` has the words that phones have yet to send."""
        before, now = self.sight, Sight(service)
        self.sight = now
        for text in now.texts:
            assert len(MARKER.findall(text)) == len(markers(text)), f"Words are doubled: {text}"
            self.sent_together.relate(markers(text))
        for text in (*now.texts, *(box.text for box in now.boxes.values())):
            self.seen_together.relate(markers(text))
        self.sent |= markers(now.texts)
        self._check_owed(service, before, now, held, did, may_go)
        self._check_journal(before, now, did, may_go)
        everything = now.words | markers([now.texts, [box.text for box in now.boxes.values()]])
        assert not self.struck & everything, "Struck words are back."
        unsent = now.typed - self.sent
        assert not (self.never_public | unsent) & (now.public | now.set_aside), "A secret shows."
        assert not (now.deleted - now.told.keys()) & now.public, "Deleted words show."
        if did == "restart":
            assert (now.words, now.shown, now.aside) == (before.words, before.shown, before.aside)

    def _check_owed(self, service, before, now, held, did, may_go):
        self.in_the_journal |= now.told.keys()
        if now.step != before.step and did == "send":
            self.owed -= self.optional - now.words
        # What is no passage, such as a name, is taken back with its move.
        for word in (before.public | before.control) - now.words - self.in_the_journal:
            if did == "travel":
                self.owed.discard(word)
        self.owed -= before.players - now.players  # a new name leaves no trace of the old
        self.owed -= may_go - now.words
        assert not self.owed - now.words - held, "Words are lost."

    def _check_journal(self, before, now, did, may_go):
        # A line that is bought as a new scene goes to open it.
        opened = now.scenes - before.scenes if did == "send" else ()
        both = [entry for entry in before.places if entry in now.places]
        stay = [entry for entry in both if now.places[entry][1] not in opened]
        if did == "travel":  # one that was moved goes home while its new scene is undone
            moved = {p.entry for p in (*before.shown, *now.shown) if p.moved}
            both = stay = [entry for entry in both if entry not in moved]
        for entry in set(both) - set(stay):
            person, scene = before.places[entry]
            theirs = [e for e in both if before.places[e] == (person, scene)]
            assert (len(stay), theirs[-1], now.places[entry][0]) == (len(both) - 1, entry, person)
        if did != "mend":
            assert [entry for entry in now.places if entry in stay] == stay, "The order changed."
            assert [now.places[e] for e in stay] == [before.places[e] for e in stay]
            for word in before.entries.keys() & now.entries.keys():
                assert now.entries[word] == before.entries[word], "Words are in another entry."
        if did not in ("travel", "mend"):
            assert before.places.keys() <= now.places.keys()
            assert not (before.told.keys() - now.told.keys() - may_go) & self.owed
        if did in ("type", "restart"):
            assert (now.step, now.shown) == (before.step, before.shown)
        for word in now.told.keys() & self.speakers.keys():
            assert now.told[word] == self.speakers.pop(word), "It has another's name."

    def strike(self, service, text, words):
        """Returns the words that may go with it: those that were ever in one box with its own."""
        gone = self.sent_together.of(words)
        may_go, told = self.seen_together.of(gone), self.sight.shown + self.sight.aside
        halves = [p for p in told if p.entry in self.parted and markers(p.text) & may_go]
        if halves:  # each is a passage of its own now
            gone = words
            if any(p.text_id == text for p in halves):
                may_go -= markers([p.text for p in halves if p.text_id != text])
        service.strike(text)
        self.struck |= gone
        self.owed -= gone
        return may_go

    def check_files(self, service):
        assert service.flush()
        path = service.story.path
        files = {p: markers(held.decode("latin-1")) for p, held in files_in(path.parent).items()}
        assert len(files) > 1, "the backups are among them"
        assert not self.struck & set().union(*files.values())
        assert self.sight.words <= files[path]

    def check_exports(self, service, suffixes=()):
        story, now = service.story, self.sight
        whole, bare = (gather(story, Choices(story_only=only)) for only in (False, True))
        assert markers([passage.text for passage in whole.set_aside]) == now.set_aside
        standing = markers([p.text for p in now.shown if not p.cancelled])
        assert standing | markers(story.players) <= markers([bare.cast, bare.scenes])
        sealed = markers(export(story, ".json", secrets=True).decode())
        assert standing | markers(story.own_pack(0)) <= sealed
        assert sealed <= (self.sent - self.struck) - (now.deleted - now.told.keys())
        public = [whole, [story.view(seat) for seat in service.seats[1:]]]
        assert not self.never_public & markers([public, strikable(story.journal(None))])
        for suffix in suffixes:
            assert markers(read_back(story, suffix, secrets=True)) == sealed
