"""The options that a table fixes when a story starts."""

from coldopen.engine.model import Frozen


class HouseRules(Frozen):
    """A game's options. Setup and exports show each field's title and description.

    A field may be a bool, a bounded int, an optional one, or a Literal of strings. Setup keeps
    it folded away unless it has `json_schema_extra={"prominent": True}`. The extra
    "none_is" gives the word for None, which is otherwise "Off".
    """

    def length(self, players: int) -> str:
        """Roughly how long a story will take with these options."""
        return ""
