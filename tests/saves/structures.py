"""The structure of everything that is stored, as text to pin."""

import json
import re
from contextlib import closing
from inspect import signature
from pathlib import Path
from string import Formatter

from pydantic import TypeAdapter

from coldopen.engine.events import Event
from coldopen.storage import reading, schema
from coldopen.storage.checks import structure

PINS = Path(__file__).with_name("pins")
_WITHIN = ("properties", "items", "prefixItems", "additionalProperties", "anyOf", "oneOf")
_LIMITS = (
    *("type", "const", "enum", "pattern", "format", "uniqueItems", "multipleOf"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"),
)


def of_tables(version):
    with closing(reading.connect(None)) as database:
        schema.create(database, version)
        return "".join(sorted(" ".join(map(str, fact)) + "\n" for fact in structure(database)))


def models_of(game):
    rules = game.rules
    models = {"options": rules.options_type, "pack": rules.pack_type, "state": rules.state_type}
    return {part: model for part, model in {**models, "events": list[Event]}.items() if model}


def of_model(model):
    """A line for each place in its JSON. Names of classes, titles and defaults are left out."""
    whole = TypeAdapter(model).json_schema()
    return "".join(sorted(set(_lines(whole, "$", whole.get("$defs", {}), ()))))


def _lines(node, place, named, inside):
    if name := node.get("$ref", "").rpartition("/")[2]:
        if name in inside:
            yield f"{place} repeats {inside[::-1].index(name) + 1} up\n"
            return
        node, inside = named[name] | node, (*inside, name)
    limits = {key: node[key] for key in _LIMITS if key in node}
    if "enum" in limits:
        limits["enum"] = sorted(limits["enum"], key=str)
    if limits or not any(key in node for key in _WITHIN):
        words = (f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in limits.items())
        yield " ".join((place, *words)) + "\n"
    for suffix, child in _children(node, named):
        yield from _lines(child, place + suffix, named, inside)


def _children(node, named):
    yield from ((f".{key}", child) for key, child in node.get("properties", {}).items())
    # Only its title tells one field of a named tuple from the next.
    for index, child in enumerate(node.get("prefixItems", ())):
        yield f"[{index} {child['title']}]" if "title" in child else f"[{index}]", child
    for key, suffix in (("items", "[]"), ("additionalProperties", ".*"), ("propertyNames", ":key")):
        if isinstance(node.get(key), dict):
            yield suffix, node[key]
    tag = node.get("discriminator", {}).get("propertyName")
    for child in (*node.get("anyOf", ()), *node.get("oneOf", ())):
        field = named[child["$ref"].rpartition("/")[2]]["properties"][tag] if tag else {}
        yield f"({field.get('const') or min(field['enum'])})" if tag else "", child


def arguments_of(sentence):
    """The names that it needs. It may be given more."""
    if callable(sentence):
        return set(signature(sentence).parameters)
    fields = (field for _, field, _, _ in Formatter().parse(sentence) if field)
    return {re.match(r"\w+", field)[0] for field in fields}


def of_sentences(sentences):
    keys = sorted(sentences)
    return "".join(f"{key}({', '.join(sorted(arguments_of(sentences[key])))})\n" for key in keys)
