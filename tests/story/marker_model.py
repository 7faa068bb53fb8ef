"""Where each typed marker should be, worked out from what was done and never from the story."""

import re
from dataclasses import dataclass, field

MARKER = re.compile("Qz[a-z]{9}")


def markers(text):
    return set(MARKER.findall(text))


@dataclass(eq=False)
class Wording:
    words: str


@dataclass(eq=False)
class Step:
    made: int
    """When, counted in things done."""
    typed: list = field(default_factory=list)
    """Words that are part of the game: the case file has them while the step stands."""
    renamed: list = field(default_factory=list)
    """A player's new name, which a story-only case file has only until the next."""
    proposed: Wording | None = None


@dataclass(eq=False)
class Entry:
    wording: Wording
    step: Step
    """The one that told it, or for a free entry the one that opened its scene."""
    free: bool
    made: int
    name: Wording | None = None
    deleted: bool = False
    rewound: bool = False


class Model:
    def __init__(self):
        self.clock = 0
        self.line, self.position = [Step(0)], 0
        self.entries = []
        self.scene_names = {}
        self.plan = set()
        """The markers on Control's desk."""
        self.secret, self.revealable = set(), set()
        self.stored, self.struck, self.players = set(), set(), set()
        self._kin = {}

    def tick(self):
        self.clock += 1
        return self.clock

    @property
    def standing(self):
        return self.line[: self.position + 1]

    def advance(self):
        self.position += 1
        self.line[self.position :] = [Step(self.tick())]
        return self.line[-1]

    def rewind(self, position):
        for entry in self.entries:
            entry.rewound |= entry.free and entry.made > self.line[position + 1].made
        self.position = position
        del self.line[position + 1 :]

    def tell(self, wording, step, free=False, name=None):
        self.entries.append(Entry(wording, step, free, self.tick(), name))

    def family(self, words):
        """Words without a marker, such as a pack's, stand for themselves."""
        return set().union(*(self._kin.get(each, {each}) for each in markers(words) or {words}))

    def relate(self, before, after):
        family = self.family(before) | self.family(after)
        self._kin |= dict.fromkeys(family, family)

    def strike(self, words):
        self.struck |= markers(" ".join(self.family(words)))

    def is_struck(self, entry):
        return bool(markers(entry.wording.words) & self.struck)

    def shown(self):
        def in_place(entry):
            return entry.step in standing and not entry.rewound

        def taken(entry):
            later = (e for e in self._same(entry) if e.made > entry.made)
            return any(e.deleted or (in_place(e) and not e.free) for e in later)

        standing = set(self.standing)
        return [
            e for e in self.entries if in_place(e) and not e.deleted and not (e.free and taken(e))
        ]

    def in_the_story(self):
        """The markers that every case file must have, and those that it may have too."""
        standing = self.standing
        must = [wording for step in standing for wording in step.typed]
        must += [wording for step, wording in self.scene_names.values() if step in standing]
        must += [each for entry in self.shown() for each in (entry.wording, entry.name) if each]
        # A name goes with its deleted passage, but the line that claims the character has it too.
        may = [e.name for e in self.entries if e.name and e.deleted and e.step in standing]
        return self._markers(must), self._markers(may) | self.players

    def deleted_on_the_table(self):
        """An element keeps the words that came with its move, though its passage is deleted."""
        told = (e for e in self.entries if e.deleted and not e.free and e.step in self.standing)
        return self._markers(entry.wording for entry in told)

    def names_given(self):
        return self._markers(name for step in self.standing for name in step.renamed)

    def set_aside(self):
        """The last wording of whatever was taken back, unless it stands or was deleted."""
        shown = self.shown()
        return self._markers(
            entry.wording
            for entry in self.entries
            if (same := self._same(entry))[-1] is entry
            and not any(other in shown or other.deleted for other in same)
        )

    def _same(self, entry):
        family = self.family(entry.wording.words)
        return [e for e in self.entries if family & markers(e.wording.words)]

    def _markers(self, wordings):
        return markers(" ".join(wording.words for wording in wordings)) - self.struck
