import ast
import re
from pathlib import Path

import coldopen
import coldopen_resources

LAPTOP_ONLY = re.compile(r"\b(click\w*|mouse|hover\w*|drag the|ctrl|F\d+)\b", re.IGNORECASE)


def strings_in(file):
    """Those that a player might read, so no docstring."""
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    notes = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant) and node not in notes)
    return [node.value for node in constants if isinstance(node.value, str)]


def test_nothing_that_a_phone_is_sent_speaks_of_a_mouse_or_a_keyboard():
    package = Path(coldopen.__file__).parent
    folders = ("games", "engine", "story", "service", "remote")
    said = [s for name in folders for f in (package / name).rglob("*.py") for s in strings_in(f)]
    ideas = (coldopen_resources.FOLDER / "ideas").iterdir()
    said += [file.read_text(encoding="utf-8") for file in ideas]
    assert "Put it to the table" in said
    assert [found[0] for words in said if (found := LAPTOP_ONLY.search(words))] == []
