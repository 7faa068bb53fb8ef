"""Those whom the players play, for case files."""

from coldopen.engine.model import Frozen


class Character(Frozen):
    """Someone whom a player played, as the whole table knows them."""

    key: str
    """The same in every story that they are in."""
    seat: int
    player: str
    name: str
    rank: str = ""
    answers: tuple[tuple[str, str], ...] = ()
    """Each with its heading."""
    fate: str = ""
    record: tuple[str, ...] = ()
    """A line for each story that they have been in, with this one last."""
    entrance: tuple[str, ...] = ()
    """The journal's lines that would bring them in, as they are now. The first has their name."""
