from tests.remote.conftest import rig  # noqa: F401
from tests.ui.conftest import app, mouth, themed  # noqa: F401
