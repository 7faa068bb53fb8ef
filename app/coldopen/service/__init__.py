"""The one door to an open story, and whatever the laptop and the phones both have to decide."""

from coldopen.service.changes import Change
from coldopen.service.dictation import Destination
from coldopen.service.drafts import LAPTOP, JournalBox, Typing, phone_of
from coldopen.service.forms import Form, FormSession
from coldopen.service.presses import Press
from coldopen.service.service import LastStep, StoryService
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
