"""Which players' voices are known this evening, and which are kept for another."""

from typing import NamedTuple

from coldopen.engine.state import Person
from coldopen.listening.naming import Naming
from coldopen.listening.passwords import Passwords
from coldopen.service import StoryService
from coldopen.service.dictation import Password
from coldopen.speech.sound import Voiceprint
from coldopen.speech.voiceprints import KeptVoices


class Player(NamedTuple):
    person: Person
    name: str
    known: bool
    enrolled: bool
    """By a password, and not only by corrections. Nothing else is ever kept."""


class Enrolment:
    def __init__(self, service: StoryService, naming: Naming) -> None:
        self._service, self._naming, self._kept = service, naming, KeptVoices()
        self.passwords = Passwords()
        self.model = ""
        """What identifies the speaker model. Empty if there is none."""
        self._asked: set[Person] = set()
        self._cleared = ""

    @property
    def players(self) -> tuple[Player, ...]:
        voices, name = self._naming.voices, self._service.story.reader(None).name
        return tuple(
            Player(person, name(person), person in voices, person in voices.enrolled)
            for person in self._naming.players
        )

    @property
    def password(self) -> Password | None:
        if not (person := self.passwords.player):
            return None
        name = self._service.story.reader(None).name(person)
        return Password(name, self.passwords.line, self._cleared, self.passwords.missed)

    def use_model(self, model: str) -> None:
        """Those whose voices were kept are known at once."""
        if model != self.model:
            self.model, self._asked = model, set()
            self.passwords.ask([])
            self._naming.forget()
        for player in self.players if model else ():
            if not player.enrolled and (kept := self._kept.get(player.name, model)):
                self._naming.voices.enrol(player.person, kept)

    def ask_newcomers(self) -> None:
        """Each is asked once. A lone player's voice has no other to be told from."""
        players = self._naming.players
        new = [person for person in players if person not in self._asked]
        if self.model and new and len(players) > 1:
            self.use_model(self.model)
            self._asked.update(new)
            if unknown := [person for person in new if person not in self._naming.voices]:
                self.ask(*unknown)

    def ask(self, *players: Person) -> None:
        """In place of any who are waiting."""
        self._cleared = ""
        self.passwords.ask(players)

    def put_off(self) -> None:
        """Those who are waiting are asked when Listen is next switched on."""
        self._asked.difference_update(self.passwords.waiting)
        self.ask()

    def hear(self, words: str, voiceprint: Voiceprint | None) -> str:
        """Gives the name of the player whom it has just enrolled, if any."""
        person, whole = self.passwords.player, self.passwords.hear(words, voiceprint)
        if not (person and whole):
            return ""
        self._naming.voices.enrol(person, whole)
        self._cleared = self._service.story.reader(None).name(person)
        self.passwords.skip()
        self._naming.look_again()
        return self._cleared

    def keep(self, player: Player) -> None:
        self._kept.keep(player.name, self.model, self._naming.voices.enrolled[player.person])

    def forget(self, player: Player | None = None) -> None:
        """For this evening too. With no player, every voice on this computer."""
        self._naming.forget(player.person if player else None)
        self._kept.forget(player.name if player else None)
