"""Those whom the players play, for case files."""

from coldopen.engine.model import Frozen


class Character(Frozen):
    """Someone whom a player played, as the whole table knows them."""

    key: str
    """The same in every story that they are in."""
    seat: int
    player: str
    name: str
    answers: tuple[tuple[str, str], ...] = ()
    """Each with its heading."""
    fate: str = ""
    record: tuple[str, ...] = ()
