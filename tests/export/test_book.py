"""A campaign's missions as one book."""

import json
import re
import shutil

import pytest

from coldopen.export.formats import FORMATS
from coldopen.storage import backups, library
from coldopen.story.story import Story
from coldopen_ui.cli import main
from tests.export.campaign import MARK, SECRETS, begin, campaign, finish
from tests.export.readers import READERS, Page, squeezed
from tests.games.dtyb.mission import Mission
from tests.storage.faults import strike_entry


@pytest.fixture
def missions():
    return campaign()


@pytest.fixture
def export(tmp_path):
    def run(suffix, *arguments):
        out = tmp_path / f"book{suffix}"
        assert main(["export", *map(str, arguments), "-o", str(out)]) == 0
        return out.read_bytes()

    return run


def packs(contents):
    return [story["pack"] for story in json.loads(contents)["stories"]]


def test_every_format_has_the_missions_in_order_and_no_secret_unless_asked(missions, export):
    for suffix in FORMATS:
        public, whole = (
            squeezed(READERS[suffix](export(suffix, missions[1], "--campaign", *flags)))
            for flags in ([], ["--secrets"])
        )
        assert MARK not in public
        assert [secret for secret in SECRETS if whole.count(secret) < 2] == []
        assert "ThemissionsofVesnaandJonah" in public
        assert public.index("ToldinDeepWater") < public.index("ToldinThinIce")
        if suffix == ".json":
            assert "DeepWater:theThreatwasaverted.1slipofcover.ThinIce:theThreat" in public
        else:
            assert re.search("DeepWater.?TheThreatwasaverted.1slipofcover.ThinIce", public)
            assert [public.count(once) for once in ("Auctioneer", "Friendsmade")] == [1, 1]


def test_a_books_contents_lead_to_its_missions(missions, export):
    page = Page(export(".html", *missions).decode())
    ids = [value for name, value in page.attributes if name == "id"]
    links = {value[1:] for name, value in page.attributes if name == "href"}
    assert len(ids) == len(set(ids))
    assert {"part-1", "part-2"} <= links <= set(ids)


def test_control_chooses_the_secrets_of_each_mission(missions, export, tmp_path, capsys):
    def told(*flags):
        stories = json.loads(export(".json", *missions, *flags))["stories"]
        return [[word for word in SECRETS if word in json.dumps(story)] for story in stories]

    assert told("--tell", "1:what is really going on") == [["HUSHnotes"], []]
    assert told("--tell", "1", "--tell", "2:Events") == [SECRETS, ["HUSHevent"]]
    text = export(".md", *missions, "--tell", "1:What is really going on").decode()
    assert text.index("Told in Deep") < text.index("HUSHnotes") < text.index("Told in Thin")
    assert text.count(MARK) == 1
    for wrong, why in (("3", "from 1 to 2"), ("1:Motive", "It has “The mission”, “What is")):
        arguments = [*map(str, missions), "--tell", wrong, "-o", str(tmp_path / "no.md")]
        assert main(["export", *arguments]) == 1
        assert why in capsys.readouterr().err


def test_a_book_with_no_agents_to_name_it_for_quotes_its_first_title(new_story, export):
    paths = [new_story("agent-down", title=title).path for title in ("one", "Two")]
    assert json.loads(export(".json", *paths))["title"] == "“one” and other stories"


def test_a_damaged_mission_is_in_the_book_from_its_backup_or_else_is_named(
    missions, export, capsys
):
    missions[0].write_bytes(b"ruined")
    assert packs(export(".json", missions[1], "--campaign")) == ["Deep Water", "Thin Ice"]
    assert "Deep Water.coldopen cannot be read, so its backup" in capsys.readouterr().err
    backups.discard(missions[0])
    assert packs(export(".json", missions[1], "--campaign")) == ["Thin Ice"]
    assert "Deep Water.coldopen cannot be read. If it is" in capsys.readouterr().err


def test_a_campaign_is_found_from_any_mission_without_strangers_or_duplicates(missions, export):
    finish(begin("Strangers", players=("Ann", "Bo"))).close()
    library.duplicate(missions[0])
    missions[0].with_name("Torn.coldopen").write_bytes(b"not a story")
    for path in missions:
        assert packs(export(".json", path, "--campaign")) == ["Deep Water", "Thin Ice"]
    book = export(".json", *missions[::-1], "--title", "<Backwards>")
    assert (packs(book), json.loads(book)["title"]) == (["Thin Ice", "Deep Water"], "<Backwards>")
    assert json.loads(book)["stories"][0] == json.loads(export(".json", missions[1]))


@pytest.mark.parametrize("older", ["A", "Deep Water (older)", "Deep Water"])
def test_a_book_takes_the_copy_that_contains_the_others_whatever_their_times(export, older):
    first = begin("Deep Water")
    first.story.narrate(1, "REGRET")
    before = first.story.path.read_bytes()
    strike_entry(first.story, "REGRET")
    with finish(first) as story, finish(begin("Thin Ice", story)) as second:
        pass
    # Under its own name, only the mission's backups still have the ending.
    (story.path if older == "Deep Water" else story.path.with_stem(older)).write_bytes(before)
    book = export(".md", second.path, "--campaign").decode()
    assert ("Told in Deep Water" in book, "REGRET" in book) == (True, False)


def test_of_two_endings_of_one_mission_the_command_guesses_neither(export, tmp_path, capsys):
    first = begin("Deep Water")
    twin = library.duplicate(first.story.path)
    with finish(first) as story, finish(begin("Thin Ice", story)) as second:
        pass
    with Story.open(twin) as other:
        other.narrate(1, "Another way")
        assert "Another way" not in export(".md", second.path, "--campaign").decode()
        finish(Mission(other))
    assert main(["export", str(second.path), "--campaign", "-o", str(tmp_path / "no.md")]) == 1
    assert "Deep Water.coldopen and Deep Water (copy)" in capsys.readouterr().err
    assert "Another way" in export(".md", twin, "--campaign").decode()


def test_what_cannot_be_a_book_is_refused(missions, new_story, tmp_path, capsys):
    out, other = tmp_path / "book.md", new_story("agent-down").path
    for arguments, why in (
        ([missions[0], other], "A book is of one game"),
        ([missions[0], missions[0]], "given twice"),
        ([missions[0], tmp_path / "none.coldopen"], "none.coldopen"),
        ([*missions, "--campaign"], "takes one story"),
        ([missions[0], "--title", "T"], "is for a book"),
        ([*missions, "--title", "T" * 61], "The title"),
    ):
        assert main(["export", *map(str, arguments), "-o", str(out)]) == 1
        assert why in capsys.readouterr().err
    assert not out.exists()


def test_a_story_whose_name_starts_with_a_dash_can_follow_two(new_story, tmp_path, monkeypatch):
    with new_story("agent-down") as story:
        shutil.copy(story.path, tmp_path / "-7.coldopen")
    monkeypatch.chdir(tmp_path)
    assert main(["export", "-o", "out.md", "--", "-7.coldopen"]) == 0
