"""What every move has to hand."""

from collections.abc import Callable
from dataclasses import dataclass

from coldopen.engine.events import Ruled, SceneOpened, Told
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Preview, Words
from coldopen.engine.rules import Turn
from coldopen.games.dtyb.state import CONTROL, News, Options, State
from coldopen.words import EVERYONE, TextId, name_of, only


@dataclass
class Play:
    """One step, made on a draft of the state."""

    state: State
    options: Options
    turn: Turn

    def say(self, line: str) -> None:
        self.turn.say(line)

    def story(self, line: str, reveals: bool = False) -> None:
        """A line that a story-only export keeps."""
        self.turn.emit(Ruled(audience=EVERYONE, line=line, weight="story", reveals=reveals))

    def whisper(self, line: str) -> None:
        self.turn.emit(Ruled(audience=only(CONTROL), line=line))

    def told(self, seat: int | None, text: TextId | None, label: str = "") -> None:
        if text is not None:
            self.turn.emit(Told(audience=EVERYONE, seat=seat, text=text, label=label))

    def open(self, heading: str, subtitle: str = "", chapter: str = "") -> None:
        """A mission is told in the order that it is played, so every scene has the same place."""
        self.turn.emit(
            SceneOpened(
                audience=EVERYONE, heading=heading, subtitle=subtitle, chapter=chapter, order=()
            )
        )

    def publish(self, text: str) -> TextId:
        return self.turn.store(text, EVERYONE)

    def disclose(self, *texts: TextId | None) -> None:
        known = self.state.disclosed
        known += [text for text in texts if text is not None and text not in known]

    def announce(self, task: str, title: str, text: str, teller: int = CONTROL) -> None:
        cue = f"{name_of(teller)}, {task}"
        self.state.news = News(cue=cue, title=title, text=text, teller=teller)


Handler = Callable[[Play, MoveRequest], None]
Previewer = Callable[[State, Options, MoveRequest], Preview]


def public_words(name: str, label: str, limit: int, example: str = "", default: str = "") -> Words:
    return Words(
        name=name, label=label, audience=EVERYONE, limit=limit, example=example, default=default
    )


def mover(move: MoveRequest) -> int:
    """The seat behind a move that only seats are offered."""
    assert move.seat is not None
    return move.seat
