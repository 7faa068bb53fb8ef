"""What a case file holds, for every game and every choice."""

import io
import json
import re
from pathlib import Path
from random import Random

import docx
import pytest

from coldopen.demo import play_out
from coldopen.export.book import bind
from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS, PAPERS, usual_paper
from coldopen.export.gather import gather
from coldopen.export.render import render
from coldopen.games import GAMES
from coldopen.journal.scenes import Line, passages
from coldopen.storage.story_row import StoryRow
from tests.export.readers import (
    Page,
    export,
    read_back,
    squeezed,
    word_paragraphs,
)
from tests.service.hands import delete_entry, edit_entry, type_in
from tests.service.stories import play_until

every_game = pytest.mark.parametrize("game", GAMES)


def shape(story, **choices):
    return json.loads(export(story, ".json", **choices))


def items(story, **choices):
    return [item for scene in shape(story, **choices)["scenes"] for item in scene["items"]]


def text_of(story, entry):
    return story.file.value("SELECT text FROM entries WHERE id = ?", entry)


@every_game
@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_has_what_was_told_in_order_and_then_the_mechanics(played, game, suffix):
    story = played(game)
    text = read_back(story, suffix)
    text, place = squeezed(text), 0
    told = [item for scene in story.journal(None).scenes() for item in scene.items]
    mechanics = [item for item in told if isinstance(item, Line) and item.weight == "mechanics"]
    for item in (
        told if suffix == ".json" else (*passages(story.journal(None).scenes()), *mechanics)
    ):
        place = text.index(squeezed(item.text), place)
    for words in (story.game.title, *story.players):
        assert squeezed(words) in text
    assert "[secret]" not in text


@every_game
def test_story_only_keeps_every_word_told_and_no_mechanics(played, game):
    whole, only = items(played(game)), items(played(game), story_only=True)
    assert [i["text"] for i in only] == [i["text"] for i in whole if i["kind"] != "mechanics"]
    assert len(only) < len(whole)
    assert not any(item.get("card") or item.get("cards") or item.get("dice") for item in only)


@every_game
def test_story_order_is_offered_by_the_games_whose_book_it_changes(played, game):
    story = played(game)
    assert (items(story, order="story") != items(story)) == bool(GAMES[game].story_order)


@every_game
def test_story_order_loses_only_what_was_cancelled(played, game):
    def told(order):
        found = items(played(game), order=order)
        return sorted((i["text"], i["cancelled"]) for i in found if i["kind"] == "passage")

    assert told("story") == [passage for passage in told("play") if not passage[1]]


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_has_each_clue_followed_by_what_explained_it(played, suffix):
    story = played("hangover")
    view, text = story.view(None), squeezed(read_back(story, suffix))
    assert any(clue.explained_by for clue in view.clues)
    place = text.index(squeezed("Eleven minutes of leave remain"))
    for clue in view.clues:
        for words in (clue.text, *(view.elements[n].text for n in clue.explained_by)):
            place = text.index(squeezed(words[:30]), place)


def test_story_order_turns_the_blackout_round(played):
    titles = [scene["heading"] for scene in shape(played("hangover"))["scenes"]]
    blackout = [title for title in titles if "blackout" in title]
    assert len(blackout) > 2
    ordered = [scene["heading"] for scene in shape(played("hangover"), order="story")["scenes"]]
    assert [title for title in ordered if title in blackout] == blackout[::-1]
    assert ordered.index(blackout[0]) < ordered.index("The morning after")


def test_a_cancelled_element_is_marked_in_play_order_and_gone_in_story_order(new_story):
    story = new_story("hangover", 3, options={"min_budget": 20})
    story.play(who := play_until(story, "buy:detail"), "buy:detail", {"words": "It rains."})
    story.play(who, "done")
    story.play(who := story.view(None).speaker, "answer:no")
    story.play(who, "buy:detail")
    fallen = [p for p in passages(story.journal(None).scenes()) if p.cancelled]
    edit_entry(story, fallen[0].entry, "NEVERHAPPENED", fallen[0].person)
    for suffix in FORMATS:
        text = read_back(story, suffix)
        assert "NEVERHAPPENED" in text
        assert suffix == ".json" or "cancelled" in text
        assert "NEVERHAPPENED" not in read_back(story, suffix, order="story", secrets=True)
    assert [i["cancelled"] for i in items(story) if i["text"] == "NEVERHAPPENED"] == [True]


def test_story_order_runs_memories_from_training_to_the_last_mission(played):
    story = played("agent-down")
    titles = [scene["title"] for scene in shape(story, order="story")["scenes"]]
    # This seed follows a jack, a nine and three queens.
    assert [title.split(" · ")[0] for title in titles] == [
        *("The death", "Limbo", "Memory 2", "Memory 1", "Memory 3", "Memory 4", "Memory 5"),
        *("The showdown", "The Agent’s fate"),
    ]
    assert shape(story)["ending"].startswith("The Agent lives")


@every_game
def test_secrets_stay_out_of_a_half_played_story_unless_asked_for(new_story, game):
    story = new_story(game)
    play_out(story, Random(2), 14)
    public, whole = shape(story), shape(story, secrets=True)
    assert (public["finished"], public["ending"], public["secrets"]) == (False, None, [])
    assert public["stage"] == story.view(None).stage
    seen = {item.text for scene in story.journal(None).scenes() for item in scene.items}
    assert {item["text"] for item in items(story)} == seen
    hidden = [item for item in items(story, secrets=True) if item["secret"]]
    hidden += [item for secret in whole["secrets"] for item in secret["items"]]
    words = {squeezed(item["text"]) for item in hidden if len(item["text"]) > 25}
    words = {each for each in words if each not in squeezed("".join(seen))}
    assert words
    for suffix in FORMATS:
        without, within = (squeezed(read_back(story, suffix, secrets=s)) for s in (False, True))
        assert not any(each in without for each in words)
        assert all(each in within for each in words) or suffix == ".pdf"
        assert any(each in within for each in words)


@pytest.mark.parametrize("suffix", [".html", ".md", ".json"])
def test_stories_that_differ_only_in_secrets_give_the_same_bytes(new_story, suffix, monkeypatch):
    stories = [new_story("agent-down", seed=seed, title="Twins") for seed in (1, 2)]
    for name in ("uuid", "created"):  # an export reads them from the file
        monkeypatch.setattr(StoryRow, name, getattr(stories[0], name))

    def kinds(**choices):
        """Each story has faces of its own."""
        return len({re.sub(rb"base64,\S+", b"", export(s, suffix, **choices)) for s in stories})

    assert (kinds(), kinds(secrets=True)) == (1, 2)


@pytest.mark.parametrize("suffix", FORMATS)
def test_undone_prose_is_kept_and_the_rest_of_what_was_taken_back_is_not(new_story, suffix):
    story = new_story("agent-down", keep_out="SPIDERS")
    delete_entry(story, story.narrate(0, "DELETED"))
    story.strike(text_of(story, story.narrate(0, "STRUCK")))
    edit_entry(story, story.narrate(0, "REVISED"), "FINAL", None)
    type_in(story, "journal", "DRAFTED")
    story.play(0, "fall")
    story.narrate(1, "UNDONE")
    story.undo()
    text = read_back(story, suffix, secrets=True)
    assert text.index("FINAL") < text.index("UNDONE")
    for gone in ("DELETED", "STRUCK", "[struck]", "REVISED", "DRAFTED", "SPIDERS"):
        assert gone not in text


@every_game
def test_no_line_or_heading_repeats_a_deleted_passage(new_story, game):
    story = new_story(game)
    play_out(story, Random(2), 90)
    told = passages(story.journal(None).scenes())
    with story.file.transaction():
        for passage in told:
            edit_entry(story, passage.entry, f"REGRET {passage.entry}", None)
            delete_entry(story, passage.entry)
    assert told
    assert b"REGRET" not in export(story, ".json")


def test_the_cast_has_new_names_and_everyone_who_had_a_seat(new_story):
    story = new_story("agent-down", ["Mara", "Ines", "Tom"], options={"blind_memories": True})
    story.play(None, "rename", {"seat": "0", "name": "Marta"})
    story.play(None, "hand_over", {"seat": "2", "name": "Yusuf"})
    story.play(None, "end_story")
    found = shape(story)
    cast = [(member["name"], member["seat"], member["seated"]) for member in found["cast"]]
    assert cast == [("Marta", 0, True), ("Ines", 1, True), ("Tom", 2, False), ("Yusuf", 2, True)]
    assert found["ending"] == "The table ended the story here."
    assert {rule["name"]: (rule["value"], rule["changed"]) for rule in found["house_rules"]} == {
        "real_cards": (False, False),
        "blind_memories": (True, True),
        "strict_fewest": (False, False),
    }


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_the_json_has_just_the_documented_keys(played, new_story):
    manual = (Path(__file__).parents[2] / "docs" / "exports.md").read_text(encoding="utf-8")
    section = manual.split("## The JSON")[1].split("\n## ")[0]
    named = re.findall(r"^\|[^|]*\| ([^|]*)\|", section, re.MULTILINE)
    stories = [*map(played, GAMES), new_story("agent-down")]
    book = bind([gather(story, Choices()) for story in (stories[0], stories[-1])])
    bound = json.loads(render(book, FORMATS[".json"], PAPERS["a4"]))
    found = keys_in([bound, *(shape(story, secrets=True) for story in stories)])
    assert found == set(re.findall(r"`(\w+)`", " ".join(named)))
    assert shape(stories[0])["version"] == 1


@every_game
def test_the_web_page_needs_nothing_else(played, game):
    page = Page(export(played(game), ".html").decode())
    ids = {value for name, value in page.attributes if name == "id"}
    assert {value[1:] for name, value in page.attributes if name == "href"} <= ids
    assert {value[:11] for name, value in page.attributes if name == "src"} == {"data:image/"}
    assert not page.tags & {"script", "link", "iframe"}
    assert not re.search(r"url\(|@import", page.text)


def test_word_has_real_headings_and_names_a_font_for_each_suit(played):
    contents = export(played("hangover"), ".docx")
    assert [text for style, text in word_paragraphs(contents) if style == "Heading1"] == [
        *("The premise", "Who’s who", "The holiday", "M’s call", "Going sideways"),
        *("The morning after", "The blackout", "The aftermath", "Epilogue", "The clues"),
        *("The ending", "How it was played", "The mechanics"),
    ]
    runs = (run for each in docx.Document(io.BytesIO(contents)).paragraphs for run in each.runs)
    assert {run.font.name for run in runs if set(run.text) & set("♠♥♦♣")} == {"Arial"}


@pytest.mark.parametrize(
    ("place", "paper"), [("en_US.UTF-8", "letter"), ("en_GB", "a4"), ("C", "a4")]
)
def test_the_usual_paper_follows_the_locale(monkeypatch, place, paper):
    monkeypatch.setenv("LC_ALL", place)
    assert usual_paper() == paper


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_writer_reports_its_progress(played, suffix):
    document, reports = gather(played("agent-down"), Choices()), []
    render(document, FORMATS[suffix], PAPERS["a4"], lambda *report: reports.append(report))
    shares = {done / total for done, total in reports if total}
    assert len(reports) >= 9
    assert suffix == ".pdf" or (len(shares) >= 9 and max(shares) == 1)  # Typst tells nothing
