"""Clean a case file's text. A story that another program has changed may hold anything."""

from dataclasses import is_dataclass, replace
from typing import Any

from pydantic import BaseModel

from coldopen.words import clean


def cleaned(value: Any) -> Any:
    """The value, with each plain string in it cleaned like typed text, however deep it lies."""
    if type(value) is str:
        return clean(value)
    if type(value) is tuple:
        return tuple(map(cleaned, value))
    if isinstance(value, BaseModel):
        return value.model_copy(update=_changes(value))
    if is_dataclass(value) and not isinstance(value, type) and (changes := _changes(value)):
        return replace(value, **changes)
    return value


def _changes(value: object) -> dict[str, Any]:
    return {name: new for name, old in vars(value).items() if (new := cleaned(old)) != old}
