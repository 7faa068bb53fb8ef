"""The window and the phone server read a story, and change it only through the service."""

import ast
from pathlib import Path

import pytest

import coldopen.remote
import coldopen_ui

INSIDES = {"steps", "entries", "texts", "file", "state", "rules"}
CHANGES = {"play", "undo", "redo", "rewind", "strike", "narrate", "restore", "retitle"}


def name_of(node):
    name = getattr(node, "attr", None) or getattr(node, "id", None) or getattr(node, "arg", "")
    return name.lstrip("_")


def names_of_stories(tree):
    """The usual ones, and whatever is annotated as a story or assigned one."""
    names = {"story", "record"}
    for node in ast.walk(tree):
        if annotation := getattr(node, "annotation", None):
            if {"Story", "Record"} & set(map(name_of, ast.walk(annotation))):
                names.add(name_of(getattr(node, "target", node)))
        elif isinstance(node, ast.Assign | ast.NamedExpr):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            sides = [getattr(side, "elts", [side]) for side in (target, node.value)]
            names |= {name_of(a) for a, b in zip(*sides, strict=False) if name_of(b) in names}
    return names - {""}


def ways_round(source):
    tree = ast.parse(source)
    stories = names_of_stories(tree)
    return [
        ast.unparse(node)
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute)
        and (node.attr in INSIDES | CHANGES or node.attr.startswith("_"))
        and name_of(node.value) in stories
    ]


@pytest.mark.parametrize("package", [coldopen_ui, coldopen.remote], ids=["window", "server"])
def test_nothing_goes_round_the_service(package):
    files = sorted(Path(package.__file__).parent.rglob("*.py"))
    assert len(files) > 5
    found = {file.name: ways_round(file.read_text("utf-8")) for file in files}
    assert {name: ways for name, ways in found.items() if ways} == {}


@pytest.mark.parametrize(
    "source",
    [
        "self._controller.story.state.seats",
        "controller.story.undo()",
        "a, b = 1, service.story\nb.entries.delete(1)",
        "def f(it: Record | None): return it.steps",
    ],
)
def test_the_search_finds_a_way_round(source):
    assert ways_round(source)
