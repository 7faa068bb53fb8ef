"""Where spoken words are to go. It is settled as they begin, and saved with their clip."""

from coldopen.engine.model import Frozen
from coldopen.engine.state import Person
from coldopen.journal.entries import SceneId
from coldopen.words import ENTRY_LIMIT, Who


class Destination(Frozen):
    speaker: Person | None
    scene: SceneId
    draft: str = ""
    """The key of a box or a form's field. Without one, they become a passage."""
    form: str = ""
    """The key of that field's form."""
    mover: Who = None
    """Whose form it is."""
    limit: int = ENTRY_LIMIT
    secret: bool = False

    @property
    def is_checked_later(self) -> bool:
        """A name or a secret is no passage of the journal, so its recording is not kept."""
        return self.limit == ENTRY_LIMIT and not self.secret
