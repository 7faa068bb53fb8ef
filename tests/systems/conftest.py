from tests.remote.conftest import rig  # noqa: F401
from tests.ui.conftest import app, themed  # noqa: F401
