"""The one door to an open story, and whatever the laptop and the phones both have to decide."""

from coldopen.service.box import LAPTOP, JournalBox, phone_box
from coldopen.service.bylines import byline
from coldopen.service.changes import Change
from coldopen.service.destinations import Destination
from coldopen.service.service import LastStep, StoryService
from coldopen.service.sheets import Form, Sheet

__all__ = [
    "LAPTOP",
    "Change",
    "Destination",
    "Form",
    "JournalBox",
    "LastStep",
    "Sheet",
    "StoryService",
    "byline",
    "phone_box",
]
