"""Stories that each release wrote, which every later one must open whole.

A folder holds one release's stories. Beside each is what that release read it as: its journal
(.json) and the view at every step (.views).
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from coldopen import Session
from coldopen.demo import play_out
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.games import GAMES
from coldopen.service import StoryService
from coldopen.storage import backups, library, reading
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen_ui.cli import main
from coldopen_ui.system import settings
from tests.saves.hangover_views import assert_the_hangover_kept
from tests.saves.make import DOUBTFUL, DRAFT, DROPPED, HEARD, KINDS, LATE, make
from tests.saves.records import contents, shown_at, views_in
from tests.saves.structures import PINS
from tests.service import hands
from tests.service.hands import draft_in

CONTROL = "“A department that is in nobody’s budget”"
TOO, THEN = "Tell how it is done, too.", r"Then \3 tells how it is done."
KNOWN = "Alfa, tell what the enemy now knows about the cover"
PRICE_CUES = [
    (
        "1-5",
        ".* Experience",
        rf"\3, tell how your training shows. You answer to {CONTROL}",
        TOO,
        r"\5",
    ),
    ("1-5", ".* Exhaustion", r"\3, tell what you do that a better person would not", TOO, r"\5"),
    ("135", ".* Opposition", f"Alfa, tell what the enemy learns about {CONTROL}", THEN, 0),
    ("24", "Vesna.* Opposition", f"{KNOWN} “Auctioneer”", THEN, 0),
    ("24", "Jonah.* Opposition", f"{KNOWN} “Travel writer”", THEN, 0),
    (
        "1-5",
        "Vesna.* Support",
        "Bravo, tell how your cover slips: “Auctioneer”",
        "Then Alfa tells how things get worse.",
        1,
    ),
]
SINCE_FORMAT_1 = [
    # Format 1 left the scene's hint under the cue for news.
    (r'(tell what happens now"\nhint) .*', r'\1 "Read it out, and bring it in."'),
    # A peek in the middle of a Flood left out the board.
    (r'(?s)(panels ..?"The board"((?:, "\w\w")+).*"Keep two of these.".)', r'\1, ["The board"\2]'),
    # A character may go by a whole sentence, and a colon cannot follow its full stop.
    (r'"([^":]+): (\w+’s)"', r'"\1 (\2)"'),
    # The cue after a roll asks for its price, and the roll's headline has moved to the hint.
    *(
        (
            rf'(stage "Objective [{objectives}]"\n.*\ncue) "({result} dominates)"\nhint "(\w+), .*'
            r"(\ntopic.*\nacting.*\nspeaker) (.)",
            rf'\1 "{cue}"\nhint "\2. {hint}"\4 {speaker}',
        )
        for objectives, result, cue, hint, speaker in PRICE_CUES
    ),
    (r'(?s)tell what the enemy [^"]*(".*"(Dr Amari) is killed.")', r"tell how \2 dies\1"),
]
SINCE_FORMAT_2 = [
    # In Agent Down a memory is a scene, and the player is a witness.
    (r"([Ee]ach) memory (describes|a card)", r"\1 witness \2"),
    (r'\["(\w+’s|Your) memory"', r'["\1 card"'),
    ("deal the next memories", "deal the cards for the next memory"),
    ("tell the Agent’s fall into", "tell how the Agent falls into"),
    ("It is the hand that the Agent", "The Widow is the hand that the Agent"),
    (r"The most chips: (.*)\. The holder", r"\1 are level on chips. Its holder"),
    (r'"First (\w+ shuffles, [^.]*\.) (.*)"', r'"\2 Meanwhile \1"'),
    (r'(hint "(?!Both)[^",]*, [^",]*) beats', r"\1, beats"),
    ("Enter them as they fall", "Enter the cards as they fall"),
    (r"(Widow(, and discards the rest)?\.) (\w+ holds the Widow)", r"\1 Then \3"),
]
_ROLL = "Each 1, 2 or 3 is a success. The pool with the highest dice dominates."
IN_EVERY_MISSION = [
    # Choosing dice and rolling are one step, and the tray's odds and warnings come first.
    (
        r'(cue "[^",]*, )(choose your dice|say what you do, and roll)"',
        r'\1choose your dice, say what you do, and roll"',
    ),
    ("Match the Opposition’s successes to win.", _ROLL),
    (" Others may help before the roll.", ""),
    ("(Then [^\n]*) chooses the dice.", r"\1 says what they do, and rolls."),
    (r'("The tray")((?:, "[^"]*: \d+ di[^"]*")+)((?:, "[^"]*")*)\]', r"\1\3\2]"),
    # The tray warns of an asset in the scene even when none is rolled.
    (r', "If Opposition dominates[^"]*"(?=(?:, "(?!Asset)[^"]*")*\])', ""),
    # A dossier's answer follows the task, where it was part of it. Its teller and words stay.
    (r'(?m)^(cue "[^,]*, )[^“\n]*(“.*”")$', r"\1\2"),
    ("roll. Most agents have 3.", "roll, usually 3. Exhaustion starts 1 lower."),
    ("Then [^.]* tells how it feels. Next:", "Next:"),
    ('Nothing is planned[^"]*', "Every objective that you planned has been played."),
    ("what it does to them. They may", "how it feels. The asset may"),
    (r'(hint ")Then ([^,"]*, (?!and rolls))', r"\1Next: \2"),
]
"""Applied to what Don’t Turn Your Back showed, and to what it shows now."""
REWORDED = {
    "format-1": SINCE_FORMAT_1 + SINCE_FORMAT_2,
    "format-2": SINCE_FORMAT_2,
    "format-2-more": SINCE_FORMAT_2,
}
"""Where a folder's views have been reworded on purpose: a pattern in a step's "name value" lines,
and its replacement."""

STORIES = sorted(Path(__file__).parent.glob("*/*.coldopen"))


def each(stories):
    return pytest.mark.parametrize("saved", stories, ids=lambda p: f"{p.parent.name}/{p.stem}")


@pytest.fixture
def copy(saved, tmp_path):
    return Path(shutil.copy(saved, tmp_path))


def journal_beside(saved):
    """Lines no longer call an element of The Hangover by its number."""
    return json.loads(re.sub(r" \(#\d+\)", "", saved.with_suffix(".json").read_text("utf-8")))


def with_marks_alike(told):
    mark = r"(#\d+|\w+’s \w+) ((no longer )?explains) (clue #\d+\.|a clue: .+)"
    scenes = [[re.sub(f"(?s)^{mark}$", r"\2", line) for line in scene] for scene in told["journal"]]
    role = r"(?s)^(.+?), (.+), (is still out there|is an asset of value \d+)\.$"  # now in brackets
    scenes = [[re.sub(role, r"\1 (\2) \3.", line) for line in scene] for scene in scenes]
    return told | {"journal": scenes}


def assert_told_alike(record, told):
    """In all that the story's own release wrote down."""
    now = contents(record)
    assert with_marks_alike({name: now[name] for name in told}) == with_marks_alike(told)


def assert_shown_alike(record, step, before):
    now = shown_at(record, step)
    if now == before:
        return
    if record.game.id == "hangover":
        assert_the_hangover_kept(record, step, before, now)
        return
    if record.game.id == "agent-down" and record.view(None, step).holder is not None:
        for shown in (now := dict(now), before := dict(before)):  # whose hands are now sorted
            shown["panels"] = [sorted(panel, key=str) for panel in json.loads(shown["panels"])]
    if record.game.id == "dtyb":
        now, before = (reworded(each, IN_EVERY_MISSION) for each in (now, before))
    assert now == before, f"at step {step}"


def reworded(shown, patterns):
    text = "\n".join(f"{name} {value}" for name, value in shown.items())
    for pattern, replacement in patterns:
        text = re.sub(pattern, replacement, text)
    return dict(line.split(" ", 1) for line in text.split("\n"))


def views_beside(saved):
    views = views_in(saved.with_suffix(".views").read_text("utf-8"), journal_beside(saved)["steps"])
    patterns = [pattern for folder in saved.parts[-3:-1] for pattern in REWORDED.get(folder, ())]
    return [reworded(shown, patterns) for shown in views]


def pins_of(saved):
    with closing(sqlite3.connect(f"{saved.as_uri()}?immutable=1", uri=True)) as database:
        database.row_factory = sqlite3.Row
        story = dict(database.execute("SELECT * FROM story").fetchone())
        (version,) = database.execute("PRAGMA user_version").fetchone()
    versions = json.loads(story.get("versions", "{}"))
    parts = ("options", "pack", "state", "events")
    return {f"tables-{version}", *(f"{story['game']}-{p}-{versions.get(p, 1)}" for p in parts)}


@pytest.mark.parametrize("how", ["finished", "half-played"])
def test_every_released_version_has_its_stories(how):
    released = {pin.stem for pin in PINS.glob("released/*.txt")}
    assert "tables-1" in released
    assert released <= {pin for s in STORIES if s.stem.endswith(how) for pin in pins_of(s)}


@each(STORIES)
def test_it_reads_as_it_did_at_every_step(saved, copy):
    with Record.read(copy) as record:
        told = journal_beside(saved)
        assert_told_alike(record, told)
        for step, shown in enumerate(views_beside(saved)):
            assert_shown_alike(record, step, shown)
    assert main(["export", str(copy), "-o", str(copy.with_suffix(".html"))]) == 0
    assert copy.read_bytes() == saved.read_bytes()


@each(STORIES)
def test_the_library_lists_and_searches_it_without_upgrading_it(saved, copy, monkeypatch):
    monkeypatch.delattr(reading, "load")
    listed, told = library.describe(copy), journal_beside(saved)
    assert (listed.title, list(listed.cast)) == (told["title"], told["players"])
    assert listed.finished == told["finished"]
    assert "東京" in library.searchable(listed)


@each(STORIES)
def test_it_can_be_played_to_its_end(saved, copy):
    current = reading.is_current(copy)
    with Story.open(copy) as story:
        assert draft_in(story, "laptop") == DRAFT
        play_out(story, Random(1))
    with Session.open(copy) as session:
        assert session.finished
    assert reading.is_current(copy)
    kept = [backup.read_bytes() for backup in backups.backups_of(copy, "before-upgrade")]
    assert kept == ([] if current else [saved.read_bytes()])


@each([saved for saved in STORIES if saved.parent.name != "format-1"])
def test_its_pause_drafts_speech_receipts_and_dropped_plans_are_kept(saved, copy):
    with Story.open(copy) as story:
        service = StoryService(story)
        assert service.paused == saved.stem.endswith("half-played")
        if service.paused:
            assert hands.shown(hands.form_of(service, None, "rename"))["name"] == DRAFT
            service.pause(False)
        assert service.has_receipt("a move")
        assert [p.text for p in service.heard.unchecked() if not p.doubtful] == [HEARD]
        service.dictation.arrive("awaited", service.dictation.to_journal(2), LATE)
        told = [(passage.speaker, passage.text) for passage in service.heard.unchecked()]
        assert [line for line in told if line[1] != DOUBTFUL] == [("Bravo", HEARD), ("Alfa", LATE)]
        if story.game.id == "dtyb":
            dropped = service.boards.of(0).section("objectives").dropped
            assert [card.values["goal"] for card in dropped] == [DROPPED]


@pytest.mark.sampled(2)
@each([saved for saved in STORIES if saved.stem.endswith("half-played")])
def test_once_upgraded_it_can_be_rewound_to_any_step_and_played_on(saved, copy, thorough):
    Story.open(copy).close()
    upgraded, views = copy.read_bytes(), views_beside(saved)
    last = len(views) - 1
    for step in range(last) if thorough else [last - 5]:
        (again := copy.with_stem(f"from {step}")).write_bytes(upgraded)
        with Story.open(again) as story:
            story.rewind(step)
            assert_shown_alike(story, step, views[step])
            play_out(story, Random(step))
        with Record.read(again) as record:
            assert record.finished
            assert_shown_alike(record, step, views[step])


@each(sorted(Path(__file__).parent.glob("*/settings.json")))
def test_every_setting_that_it_stored_still_holds(saved):
    settings.folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(saved, settings.folder())
    now = settings.Settings().now
    stored = json.loads(saved.read_bytes())
    assert {name: getattr(now, name) for name in stored} == stored


def test_the_command_makes_fixtures_and_never_rewrites_them(tmp_path, thorough):
    games = list(GAMES) if thorough else ["agent-down"]
    make(folder := tmp_path / "format-next", games)
    assert len(list(folder.iterdir())) == len(games) * len(KINDS) * 3
    for saved in folder.glob("*.coldopen"):
        with Record.read(saved) as record:
            assert record.finished == saved.stem.endswith("finished")
            assert contents(record) == journal_beside(saved)
            assert [shown_at(record, n) for n in range(record.step + 1)] == views_beside(saved)
    with pytest.raises(FileExistsError):
        make(folder)


@each([saved for saved in STORIES if saved.match("format-1/hangover-finished.*")])
def test_a_blackout_that_was_told_forwards_keeps_its_order(copy):
    with Record.read(copy) as record:
        played, ordered = (gather(record, Choices(order=order)) for order in ("play", "story"))
    told = {s.heading: [i.text for i in s.items if not i.cancelled] for s in played.scenes}
    assert {scene.heading: [item.text for item in scene.items] for scene in ordered.scenes} == told
