"""The export and check commands."""

import json
import os
import re
import subprocess
import sys
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.export.formats import FORMATS
from coldopen.games import GAMES
from coldopen.storage import backups
from coldopen_ui.cli import main
from tests.export.readers import pdf_text, poppler
from tests.storage.faults import Failing, at_each_write, edit, files_in
from tests.systems.needs import WINDOWS, make_link

WORDS = "<Q> 東京"


@pytest.fixture
def story(new_story):
    """It stays open, as it would be in the app."""
    story = new_story("agent-down", ["Zoë", "Ines", "Tom"], title="Lisbon")
    story.narrate(0, WORDS)
    play_out(story, Random(1), 9)
    return story


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main(list(map(str, arguments))) == 1
        out, error = capsys.readouterr()
        assert (out, error.count("\n")) == ("", 1)
        assert error.startswith("coldopen: ")
        return error

    return run


def export(story, out, *flags):
    assert main(["export", str(story.path), "-o", str(out), *flags]) == 0
    return out.read_bytes()


def test_the_name_chooses_the_format_and_the_story_is_not_touched(qapp, story, tmp_path, capsys):
    before = story.path.read_bytes()
    starts = {
        ".html": b"<!DOCTYPE",
        ".pdf": b"%PDF",
        ".docx": b"PK",
        ".epub": b"PK",
        ".md": b"# Lis",
        ".json": b"{",
    }
    for suffix in FORMATS:
        assert export(story, tmp_path / f"out{suffix.upper()}").startswith(starts[suffix])
    assert story.path.read_bytes() == before
    assert capsys.readouterr() == ("", "")


def test_the_flags_reach_the_case_file(qapp, story, tmp_path):
    out = tmp_path / "out.json"
    plain = {"story_only": False, "order": "play", "secrets": False}
    assert json.loads(export(story, out))["choices"] == plain
    chosen = json.loads(export(story, out, "--story-only", "--order", "story", "--secrets"))
    assert chosen["choices"] == {"story_only": True, "order": "story", "secrets": True}
    pdf = export(story, tmp_path / "out.pdf", "--paper", "letter")
    assert b"(letter)" in poppler("pdfinfo", "-", pdf=pdf)


def test_it_works_with_no_screen_and_a_locale_that_is_not_utf8(story, tmp_path):
    kept = ("PATH", "HOME", "SYSTEMROOT", "USERPROFILE")
    bare = {name: os.environ[name] for name in kept if name in os.environ}
    bare |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "QT_QPA_PLATFORM": "xcb"}
    script = """if True:
        import sys
        from coldopen_ui.cli import main
        for out in sys.argv[2:]:
            assert "PySide6" not in sys.modules
            assert main(["export", sys.argv[1], "-o", out]) == 0
        sys.exit(main(["check", sys.argv[1]]))"""
    names = [f"out.{suffix}" for suffix in ("md", "html", "json", "docx", "pdf")]
    command = [sys.executable, "-c", script, story.path, *names]
    done = subprocess.run(command, env=bare, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert ("Cast: Zoë, Ines" if WINDOWS else "Cast: Zo\\xeb, Ines").encode() in done.stdout
    assert all("東京".encode() in (tmp_path / name).read_bytes() for name in names[:3])
    assert WORDS in pdf_text((tmp_path / "out.pdf").read_bytes())


def test_an_export_never_goes_over_a_story(story, new_story, tmp_path, refusal):
    links = [] if WINDOWS else [make_link(tmp_path / "link.md", story.path)]
    (twin := tmp_path / "twin.md").hardlink_to(story.path)
    (disguised := tmp_path / "other.html").write_bytes(new_story("agent-down").path.read_bytes())
    before = files_in(tmp_path)
    for out in (story.path, *links, twin, disguised):
        assert "is a story" in refusal("export", story.path, "-o", out)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("write", range(3))
def test_a_failed_export_leaves_the_old_file_and_no_scraps(story, tmp_path, refusal, write):
    (out := tmp_path / "out.json").write_text("Last week’s")
    before = files_in(tmp_path)
    with at_each_write(Failing(write)):
        said = refusal("export", story.path, "-o", out)
    assert "out.json was not written: the disk is full." in said
    assert files_in(tmp_path) == before


def test_bad_arguments_get_one_plain_line(story, tmp_path, refusal):
    (folder := tmp_path / "folder.md").mkdir()
    out = tmp_path / "out.md"
    for said, *arguments in (
        (".pdf, .html, .epub, .docx, .md or .json", story.path, "-o", tmp_path / "out.txt"),
        ("there is no folder", story.path, "-o", tmp_path / "nowhere" / "out.md"),
        ("is a folder", story.path, "-o", folder),
        ("too long", story.path, "-o", tmp_path / f"{'x' * 300}.md"),
        ("There is no file", tmp_path / "missing.coldopen", "-o", out),
        ("invalid choice", story.path, "-o", out, "--order", "backwards"),
        ("required: -o", story.path),
    ):
        assert said in refusal("export", *arguments)
    assert not out.exists()


def test_check_says_what_a_story_holds_and_tells_no_secret(story, capsys):
    assert main(["check", str(story.path)]) == 0
    said = capsys.readouterr().out
    for part in ("Lisbon", "Agent Down", "Zoë, Ines, Tom", story.view(None).stage, "9 steps"):
        assert part in said
    assert story.state.hand[0].card.name not in said


def test_check_says_what_is_wrong_and_points_at_a_backup(story, refusal, tmp_path):
    story.close()
    edit(story.path, "PRAGMA user_version = 99")
    assert "newer Cold Open" in refusal("check", story.path)
    story.path.write_bytes(b"")
    said = refusal("check", story.path)
    assert f"{story.path.name} is empty." in said
    assert str(backups.backups_of(story.path)[0]) in said
    (photo := tmp_path / "photo.png").write_bytes(b"\x89PNG" * 100)
    assert "photo.png is not a Cold Open story." in refusal("check", photo)


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.pack_noun])
def test_check_reads_packs(game, capsys, tmp_path, refusal):
    assert main(["check", str(game.packs[0])]) == 0
    assert game.title in capsys.readouterr().out
    (broken := tmp_path / "broken.toml").write_text("title = ")
    assert "broken.toml" in refusal("check", broken)


def test_it_says_its_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert re.fullmatch(r"Cold Open \d+\.\d+\.\d+\n", capsys.readouterr().out)
