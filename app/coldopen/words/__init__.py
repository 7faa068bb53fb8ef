"""Words: who may read them, how they are taken in, and how sentences are made of them."""

from coldopen.words.direction import isolated, joined
from coldopen.words.grammar import count, listed, percent, rough_time, sentence
from coldopen.words.phrases import (
    EVERYONE,
    NOBODY,
    Audience,
    TextId,
    Who,
    fill,
    may_know,
    name_of,
    only,
    quote,
    quoted_in,
)
from coldopen.words.typed import (
    DOTS,
    ENTRY_LIMIT,
    NAME_LIMIT,
    STRUCK,
    TABLE,
    accept,
    accept_name,
    clean,
    with_dots,
)

__all__ = [
    "DOTS",
    "ENTRY_LIMIT",
    "EVERYONE",
    "NAME_LIMIT",
    "NOBODY",
    "STRUCK",
    "TABLE",
    "Audience",
    "TextId",
    "Who",
    "accept",
    "accept_name",
    "clean",
    "count",
    "fill",
    "isolated",
    "joined",
    "listed",
    "may_know",
    "name_of",
    "only",
    "percent",
    "quote",
    "quoted_in",
    "rough_time",
    "sentence",
    "with_dots",
]
