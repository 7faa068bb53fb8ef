"""Each player reads out a password, by which their voice is known from then on."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from coldopen.engine.state import Person
from coldopen.speech.sound import Voiceprint, blend

# Some six seconds each. No two share a long word, so the end of one does not count for the next.
LINES = (
    "The heron flies at midnight, but only when the baker has forgotten his yellow umbrella.",
    "My uncle keeps eleven pigeons in Vienna, and every single one of them speaks Portuguese.",
    "Never order the lobster on a Thursday, unless the waiter is wearing orange gloves.",
    "A tall woman with a violin was asking about your grandmother behind the railway station.",
    "Winter came early to the harbour this year, so the admiral is selling all his bicycles.",
    "Please return the purple suitcase before breakfast, or the elephant will tell everybody.",
    "Somebody left a piano in our garden again, and seven nuns are dancing around it.",
    "These mountains look smaller from Moscow, where the coffee always tastes of matches.",
    "Our dentist bought another submarine yesterday, although he cannot swim or read a map.",
    "Twelve silver spoons have gone missing, and the ambassador is walking very carefully.",
)
_LEAST_SECONDS = 2.5
_LEAST_WORDS, _LEAST_WORDS_A_CLIP = 3, 2


def _long_words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.casefold()))


def _is_from(line: str, words: str) -> bool:
    """Any story has a few of a line's words, so most of what is said must follow it, in order."""
    said, read = (re.findall(r"\w+", each.casefold()) for each in (words, line))
    matching = sum(run.size for run in SequenceMatcher(None, said, read).get_matching_blocks())
    return 2 * matching > len(said) and bool(_long_words(words) & _long_words(line))


def is_a_password(words: str) -> bool:
    """Or part of one. The next may have been shown by the time that it is heard."""
    return any(_is_from(line, words) for line in LINES)


class Passwords:
    """Only a clip with some of the line's words counts, so chatter is not taken for a player."""

    def __init__(self) -> None:
        self.waiting: list[Person] = []
        self._turn = -1
        self._prints: list[Voiceprint] = []
        self._words: set[str] = set()
        self.missed = False
        """Something else has been heard in its place."""

    @property
    def player(self) -> Person | None:
        """Whose turn it is."""
        return next(iter(self.waiting), None)

    @property
    def line(self) -> str:
        return LINES[self._turn % len(LINES)]

    def ask(self, players: Sequence[Person]) -> None:
        """In place of any who are waiting."""
        self.waiting = list(players)
        self._turn += bool(players)
        self._prints, self._words, self.missed = [], set(), False

    def skip(self) -> None:
        self.ask(self.waiting[1:])

    def hear(self, words: str, voiceprint: Voiceprint | None) -> Voiceprint | None:
        """Gives the player's voiceprint once there is enough."""
        theirs = _is_from(self.line, words)
        if not (self.waiting and words) or (is_a_password(words) and not theirs):
            return None
        fitting = _long_words(words) & _long_words(self.line)
        self.missed = not (voiceprint and theirs and len(fitting) >= _LEAST_WORDS_A_CLIP)
        if voiceprint and not self.missed:
            self._prints.append(voiceprint)
            self._words |= fitting
            whole = blend(self._prints)
            if whole.seconds >= _LEAST_SECONDS and len(self._words) >= _LEAST_WORDS:
                return whole
        return None
