import os

import pytest

from tests.packaging.xserver import until
from tests.speech.fixtures import model, room  # noqa: F401
from tests.speech.listener import Listener
from tests.speech.processes import jobs_of


@pytest.fixture
def voice():
    listener = Listener()
    yield listener
    listener.close()
    until(lambda: not jobs_of(os.getpid()), "every speech process to end")
