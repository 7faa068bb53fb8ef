"""Lint the phone’s and television’s pages: `python packaging/lint_page.py [--fix] [FOLDER]`.

Deno lints and type-checks the JavaScript, and holds all three languages to one layout. html5lib
and tinycss2 parse the HTML and CSS as the standards say to. The rest are this page's own rules.
"""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import deno
import html5lib
import tinycss2
from calmjs.parse import es5

HERE = Path(__file__).resolve().parent
RESOURCES = HERE.parent / "resources" / "coldopen_resources"
PAGES = [RESOURCES / "phone", RESOURCES / "television", RESOURCES / "link"]
IN_ES5 = ("television", "link")

BANNED = {
    "makes markup of text": r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser",
    "needs a secure context": (
        r"randomUUID\(|crypto\.subtle|serviceWorker|wakeLock|getUserMedia|SpeechRecognition"
        r"|Notification|navigator\.(clipboard|share|locks|storage)"
    ),
    "comes from outside": r"https?://(?!www\.w3\.org/2000/svg)|[\"'(]//|@import",
    "is refused by the content security policy": r"<style|<script>|<[^>]*\s(style|on[a-z]+)=",
}


def own_rules(file: Path) -> Iterator[str]:
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        for why, pattern in BANNED.items():
            if found := re.search(pattern, line):
                yield f"{file.name}:{number}: “{found[0]}” {why}"


def html_faults(file: Path, scripts: str) -> Iterator[str]:
    parser = html5lib.HTMLParser()
    tree = parser.parse(file.read_text(encoding="utf-8"))
    for (line, _), fault, _ in parser.errors:
        yield f"{file.name}:{line}: {fault}"
    ids = [element.get("id") for element in tree.iter() if element.get("id")]
    for name in {name for name in ids if ids.count(name) > 1}:
        yield f"{file.name}: two elements have the id “{name}”"
    for name in set(re.findall(r'byId\("([^"]+)"\)', scripts)) - set(ids):
        yield f"{file.name}: a script wants the id “{name}”, which no element has"


def css_faults(file: Path, sheets: str) -> Iterator[str]:
    text = file.read_text(encoding="utf-8")
    for line, fault in _block_faults(tinycss2.parse_stylesheet(text)):
        yield f"{file.name}:{line}: {fault}"
    for name in set(re.findall(r"var\((--[a-z-]+)", text)):
        if f"{name}:" not in sheets:
            yield f"{file.name}: {name} is never set"


def _block_faults(nodes: Iterable[Any]) -> Iterator[tuple[int, str]]:
    declared = set()
    for node in nodes:
        if node.type == "error":
            yield node.source_line, node.message
        elif node.type == "declaration":
            if node.lower_name in declared:
                yield node.source_line, f"{node.name} is set twice"
            if any(token == ":" for token in node.value):
                yield node.source_line, f"{node.name} lacks its semicolon"
            declared.add(node.lower_name)
        elif getattr(node, "content", None):
            yield from _block_faults(tinycss2.parse_blocks_contents(node.content))


def newer_than_es5(file: Path) -> Iterator[str]:
    try:
        es5(file.read_text(encoding="utf-8"))
    except SyntaxError as error:
        yield f"{file.name}: an old television would not run this. {error}"


def deno_passes(*arguments: str | Path) -> bool:
    command = [deno.find_deno_bin(), *arguments, "--quiet", "--config", HERE / "lint_page.json"]
    offline = os.environ | {"DENO_NO_UPDATE_CHECK": "1"}
    return subprocess.call(command, env=offline) == 0


def is_clean(folder: Path, fix: bool) -> bool:
    html, css, js = (sorted(folder.glob(f"*.{kind}")) for kind in ("html", "css", "js"))
    passed = [
        deno_passes("fmt", *([] if fix else ["--check"]), *html, *css, *js),
        deno_passes("lint", *js),
        deno_passes("check", "--no-remote", "--no-npm", *js),
    ]
    sheets, scripts = ("".join(f.read_text(encoding="utf-8") for f in some) for some in (css, js))
    faults = [
        *(fault for file in html + css + js for fault in own_rules(file)),
        *(fault for file in html for fault in html_faults(file, scripts)),
        *(fault for file in css for fault in css_faults(file, sheets)),
        *(fault for file in js if folder.name in IN_ES5 for fault in newer_than_es5(file)),
    ]
    if faults or not all(passed):
        print(*faults, f"The {folder.name} page has faults.", sep="\n", file=sys.stderr)
        return False
    print(f"The {folder.name} page’s {len(html + css + js)} files are clean.")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", type=Path, nargs="*", default=PAGES)
    parser.add_argument("--fix", action="store_true", help="lay the files out afresh")
    given = parser.parse_args()
    return int(False in [is_clean(folder, given.fix) for folder in given.folders])


if __name__ == "__main__":
    sys.exit(main())
