"""The manual says what the app does. Run pytest with --rewrite to rebuild the pages made here."""

import re
from pathlib import Path

import pytest

from coldopen import rule_help
from coldopen.games import GAMES
from coldopen_ui.screens.help import key_sheet
from coldopen_ui.widgets import shortcuts

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


@pytest.fixture
def check(request):
    def same(page, wanted):
        if request.config.getoption("--rewrite"):
            page.write_text(wanted, encoding="utf-8")
        assert page.read_text(encoding="utf-8") == wanted

    return same


def values_of(schema):
    kind = schema.get("anyOf", [schema])[0]
    if kind["type"] == "boolean":
        return "`True`, `False`"
    values = (
        ", ".join(f"`{v!r}`" for v in kind.get("enum", ()))
        or f"{kind['minimum']} to {kind['maximum']}"
    )
    return values + ", `None`" * ("anyOf" in schema)


def game_page(game):
    options = game.rules.options_type.model_json_schema()["properties"]
    rows = (
        f"| {s['title']} | {s['description']} | `{name}` | {values_of(s)} | `{s['default']!r}` |"
        for name, s in options.items()
    )
    parts = [
        f"<!-- Made from resources/coldopen_resources/help/{game.id}.md. Edit that. -->",
        f"# {game.title}",
        rule_help.introduction(game.id),
        f"For {game.players[0]} to {game.players[-1]} players. {rule_help.credit(game)}",
        rule_help.MARKS,
        *(f"## {t.title}\n\n{t.markdown.strip()}" for t in rule_help.topics(game.id)),
        "## House rules",
        "They are chosen at setup, and the book lists changes. Scripts pass them as `options`.",
        "\n".join(["| House rule | Effect | Option | Values | Default |", "|---" * 5 + "|", *rows]),
    ]
    return "\n\n".join(parts) + "\n"


@pytest.mark.parametrize("game", GAMES)
def test_a_games_page_is_its_rule_help(check, game):
    check(DOCS / "games" / f"{game}.md", game_page(GAMES[game]))


def test_the_manual_has_the_apps_sheet_of_keys(check, monkeypatch):
    monkeypatch.setattr(shortcuts, "on_a_mac", lambda: False)
    page = DOCS / "game-night.md"
    table = "\n".join(
        ["| Key | Does |", "|---|---|", *(f"| {k} | {does} |" for k, does in key_sheet())]
    )
    text = page.read_text(encoding="utf-8")
    check(page, re.sub(r"(?s)(<!-- keys -->).*(<!-- /keys -->)", rf"\1\n{table}\n\2", text))


def test_the_scripting_example_runs(tmp_path, monkeypatch, capsys):
    (example,) = re.findall(r"(?s)```python\n(.*?)```", (DOCS / "scripting.md").read_text("utf-8"))
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert capsys.readouterr().out.startswith("The Agent ")


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
