"""The options that a table fixes when a story starts."""

from coldopen.engine.model import Frozen


class HouseRules(Frozen):
    """A game's options. Setup and exports show each field's title and description.

    A field may be a bool, a bounded int, an optional one, or a Literal of strings. Setup keeps
    it folded away unless it has `json_schema_extra={"prominent": True}`. The extra
    "none_is" gives the word for None, which is otherwise "Off".

    Bools with the same extra "choice" are one question at setup: the choice's "title", with the
    "label" and "detail" of answering no to all. Each of them includes those before it.
    """

    def length(self, players: int, pack: Frozen | None = None) -> str:
        """Roughly how long a story will take with these options."""
        return ""
