"""Only storage/ knows the tables."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
STORAGE = ROOT / "app" / "coldopen" / "storage"
_SQL = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE FROM|REPLACE INTO|PRAGMA|CREATE|ALTER|DROP) ")


def sql_in(path):
    """The lines that hold SQL, or import the means to run it."""
    return [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for node in ast.walk(ast.parse(path.read_bytes()))
        if (isinstance(node, ast.Constant) and _SQL.search(str(node.value)))
        or (isinstance(node, ast.alias) and node.name == "sqlite3")
        or (isinstance(node, ast.ImportFrom) and node.module == "sqlite3")
    ]


def test_no_sql_stands_outside_storage():
    assert len(sql_in(STORAGE / "steps.py")) > 5
    sources = [path for top in ("app", "ui") for path in (ROOT / top).rglob("*.py")]
    assert [line for path in sources if STORAGE not in path.parents for line in sql_in(path)] == []
