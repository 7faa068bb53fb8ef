"""Each player reads out a password, by which their voice is known from then on."""

import re
from collections.abc import Callable, Sequence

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
_PATIENCE = 30


def _long_words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.casefold()))


def _is_from(line: str, words: str) -> bool:
    """Any long story has a few of a line's words, so it is their share that counts."""
    said = _long_words(words)
    return 3 * len(said & _long_words(line)) >= len(said)


def is_other_talk(line: str, words: str) -> bool:
    """Than the line that was showing, or the end of the one before it."""
    return not any(_is_from(each, words) for each in (line, LINES[LINES.index(line) - 1]))


class Passwords:
    """Only a clip with some of the line's words counts, so chatter is not taken for a player."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._since = clock, 0.0
        self._waiting: list[Person] = []
        self._turn = -1
        self._prints: list[Voiceprint] = []
        self._words: set[str] = set()
        self.missed = False
        """Something else has been heard in its place."""

    @property
    def player(self) -> Person | None:
        """Whose turn it is."""
        return next(iter(self._waiting), None)

    @property
    def line(self) -> str:
        return LINES[self._turn % len(LINES)]

    def ask(self, players: Sequence[Person]) -> None:
        """In place of any who are waiting."""
        self._waiting = list(players)
        self._turn += bool(players)
        self._prints, self._words, self._since, self.missed = [], set(), self._clock(), False

    def skip(self) -> None:
        self.ask(self._waiting[1:])

    def tick(self) -> None:
        """Nobody has to do anything about a player who is out of the room."""
        if self._waiting and self._clock() - self._since > _PATIENCE:
            self.skip()

    def hear(self, line: str, words: str, voiceprint: Voiceprint | None) -> Voiceprint | None:
        """Gives the player's voiceprint once there is enough. `line` was showing as they spoke."""
        if not (self._waiting and line == self.line and words):
            return None
        fitting = _long_words(words) & _long_words(line)
        self.missed = not (
            voiceprint and len(fitting) >= _LEAST_WORDS_A_CLIP and _is_from(line, words)
        )
        if voiceprint and not self.missed:
            self._prints.append(voiceprint)
            self._words |= fitting
            whole = blend(self._prints)
            if whole.seconds >= _LEAST_SECONDS and len(self._words) >= _LEAST_WORDS:
                return whole
        return None
