"""The one door to an open story, and whatever the laptop and the phones both have to decide."""

from coldopen.service.box import LAPTOP, JournalBox, phone_of
from coldopen.service.dictation import Destination
from coldopen.service.drafts import Typing
from coldopen.service.forms import Form, FormSession
from coldopen.service.presses import Press
from coldopen.service.service import LastStep, StoryService
from coldopen.service.writer import Change
from coldopen.storage.drafts import Draft

__all__ = [
    "LAPTOP",
    "Change",
    "Destination",
    "Draft",
    "Form",
    "FormSession",
    "JournalBox",
    "LastStep",
    "Press",
    "StoryService",
    "Typing",
    "phone_of",
]
