"""Those whom the players play, for case files."""

from coldopen.engine.model import Frozen


class Character(Frozen):
    """Someone whom a player played, as the whole table knows them.

    Each event that brings them in or renames them has their key as its argument "character". The
    first also has their "name" and "player", and a renaming has the new "name".
    """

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
