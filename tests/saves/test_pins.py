"""Nothing that is stored changes its structure without a new version.

pins/released is never rewritten. Run this file with --rewrite to pin an unreleased version again.
"""

from typing import Literal, NamedTuple

import pytest
from pydantic import Field, create_model

from coldopen.engine.upgrades import versions_after
from coldopen.games import GAMES
from coldopen.storage import schema
from tests.saves.structures import PINS, models_of, of_model, of_sentences, of_tables


def check(name, version, found, rewrite, pins=PINS):
    released, unreleased = (pins / f / f"{name}-{version}.txt" for f in ("released", "unreleased"))
    if released.exists():
        advice = "This version is released. Add an upgrade: see docs/file-format.md."
        assert found == released.read_text("utf-8"), advice
        return
    if rewrite:
        unreleased.parent.mkdir(exist_ok=True)
        unreleased.write_text(found, "utf-8", newline="\n")
    advice = "If its upgrade covers this change, run tests/saves/test_pins.py with --rewrite."
    assert found == (unreleased.read_text("utf-8") if unreleased.exists() else ""), advice


@pytest.fixture
def rewrite(request):
    return request.config.getoption("--rewrite")


@pytest.mark.parametrize("version", range(1, schema.version() + 1))
def test_a_formats_tables_are_as_pinned(version, rewrite):
    check("tables", version, of_tables(version), rewrite)


@pytest.mark.parametrize(
    ("game", "part"), [(game.id, part) for game in GAMES.values() for part in models_of(game)]
)
def test_a_games_part_is_as_pinned(game, part, rewrite):
    version = versions_after(GAMES[game].upgrades)[part]
    keys = of_sentences(GAMES[game].rules.sentences) if part == "events" else ""
    check(f"{game}-{part}", version, of_model(models_of(GAMES[game])[part]) + keys, rewrite)
    assert not list(PINS.glob(f"released/{game}-{part}-{version + 1}.txt")), "An upgrade has gone."


def test_a_released_pin_is_not_rewritten(tmp_path):
    (tmp_path / "released").mkdir()
    (pin := tmp_path / "released" / "state-1.txt").write_text("before")
    with pytest.raises(AssertionError, match="Add an upgrade"):
        check("state", 1, "after", True, tmp_path)
    assert pin.read_text() == "before"
    with pytest.raises(AssertionError, match="--rewrite"):
        check("state", 2, "after", False, tmp_path)
    check("state", 2, "after", True, tmp_path)
    check("state", 2, "after", False, tmp_path)


def model(name="Seat", **changes):
    fields = {
        "chips": (int, Field(0, le=9)),
        "step": (Literal["bet", "show"], "bet"),
        "pair": (NamedTuple("Pair", [("won", int), ("lost", int)]), ...),
        "title": (str, ""),
    } | changes
    seat = create_model(name, **{key: field for key, field in fields.items() if field})
    return create_model("State", seats=(dict[int, list[seat | None]], ...))


@pytest.mark.parametrize(
    "change",
    [
        {"more": (bool, False)},
        {"title": None},
        {"title": (str | None, "")},
        {"chips": (int, Field(0, le=10))},
        {"step": (Literal["bet", "show", "fold"], "bet")},
        {"pair": (NamedTuple("Pair", [("lost", int), ("won", int)]), ...)},
    ],
)
def test_a_change_of_structure_shows_however_deep(change):
    assert of_model(model(**change)) != of_model(model())


def test_wording_defaults_and_the_names_of_classes_do_not_show():
    chips = (int, Field(3, le=9, title="Stack", description="What is left"))
    changed = model("Player", chips=chips, step=(Literal["show", "bet"], "show"))
    assert of_model(changed) == of_model(model())
