"""Fill in every phrase of a view, an offer or any other frozen model."""

import weakref
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache, partial
from operator import is_
from typing import Any, TypeVar

from pydantic import BaseModel

from coldopen.words.phrases import OPENS_A_REFERENCE

Model = TypeVar("Model", bound=BaseModel)

_PHRASES_KEPT = 1024
_WORDLESS = frozenset({int, bool, float, type(None)})


class Filler:
    """It remembers what it has filled, so `clear` it whenever `fill` may answer differently.

    The rules hand out the same objects for the parts of a table that have not changed. Those are
    known here by their identity, and forgotten when the rules let go of them.
    """

    def __init__(self, fill: Callable[[str], str]) -> None:
        self._phrase = lru_cache(_PHRASES_KEPT)(fill)
        self._copies: dict[int, Any] = {}
        self._seen: dict[int, weakref.ref[BaseModel]] = {}

    def model(self, model: Model) -> Model:
        """A copy, or the model itself if it holds no reference."""
        key = id(model)
        if key not in self._seen:
            changes = {
                name: filled
                for name, value in vars(model).items()
                if value and (filled := self._value(value)) is not value
            }
            if changes:
                self._copies[key] = model.model_copy(update=changes)
            self._seen[key] = weakref.ref(model, partial(self._forget, key))
        copy: Model = self._copies.get(key, model)
        return copy

    def clear(self) -> None:
        self._seen.clear()
        self._copies.clear()
        self._phrase.cache_clear()

    def _value(self, value: Any) -> Any:
        """Itself, or a copy of the same type that is filled in."""
        kind = type(value)
        if kind is str:
            return self._phrase(value) if OPENS_A_REFERENCE in value else value
        if kind in _WORDLESS:
            return value
        if isinstance(value, (tuple, list, set, frozenset)):
            items = [self._copies.get(id(item)) or self._value(item) for item in value]
            return value if all(map(is_, items, value)) else getattr(kind, "_make", kind)(items)
        if isinstance(value, BaseModel):
            return self.model(value)
        if isinstance(value, dict):
            pairs = {self._value(key): self._value(item) for key, item in value.items()}
            return value if pairs == value else pairs
        if is_dataclass(kind):
            own = {field.name: getattr(value, field.name) for field in fields(value)}
            return value if (filled := self._value(own)) is own else replace(value, **filled)
        return value

    def _forget(self, key: int, _: object) -> None:
        del self._seen[key]
        self._copies.pop(key, None)
