import pytest

from tests.contract.games import knowledge
from tests.remote.rig import Rig


@pytest.fixture
def rig(new_story, tmp_path):
    """Open a story in a room with no network. `short` picks a game's quickest house rules."""

    def start(game="agent-down", players=4, *, short=False, **more):
        options = knowledge(game).OPTIONS[-1] if short else more.pop("options", None)
        return Rig(new_story(game, players, options=options, **more), tmp_path / "settings")

    return start
