"""Clean a case file's text. A story that another program has changed may hold anything."""

from dataclasses import is_dataclass, replace
from functools import cache
from typing import Any

from pydantic import BaseModel

from coldopen.words import clean


def cleaned(value: Any) -> Any:
    """The value, with each plain string in it cleaned like typed text, however deep it lies."""
    kind: type = type(value)
    if kind is str:
        return value if value.isprintable() else clean(value)
    if kind is tuple:
        return tuple(map(cleaned, value))
    if not _has_fields(kind):
        return value
    changes = {name: new for name, old in vars(value).items() if (new := cleaned(old)) != old}
    if not changes:
        return value
    is_model = isinstance(value, BaseModel)
    return value.model_copy(update=changes) if is_model else replace(value, **changes)


@cache
def _has_fields(kind: type) -> bool:
    return issubclass(kind, BaseModel) or is_dataclass(kind)
