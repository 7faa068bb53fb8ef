"""Compare a stored view of The Hangover with today's, whose cues and panels are worded afresh.

All that the table did must be the same: words, tellers, order, links, marks, cards and chips.
"""

import json
import re

from coldopen.games.hangover.story_panels import scene_name

_LINKS = {"Yes, and": "and", "Yes, but": "but", "No, but": "no", "And then": "", None: ""}
"""“And then” only kept an element after the one before, and the order is compared."""
_ELEMENT = re.compile(
    r"(?s)#(?P<number>\d+) (?P<teller>.+?) · (?:(?P<link>Yes, and|Yes, but|No, but|And then)"
    r"(?: \(on (?P<parents>[^)]+)\))?: )?(?P<words>.*?)(?: \(explains (?P<explains>[^)]+)\))?"
    r"(?: \((?P<fate>cancelled|would fall|tied back in)\))?"
)
_FATES = {"cancelled": "fallen", "would fall": "falling", "tied back in": "tied", None: ""}
_CLUE = re.compile(r"(?s)#(\d+) (.*) \((open|explained by [^)]+)\)")
_PURSE = re.compile(r"(.+) has (\d+) of (\d+) left\.")


def _numbers(words):
    return tuple(map(int, re.findall(r"\d+", words or "")))


def _stored(line):
    told = _ELEMENT.fullmatch(line)
    links = _LINKS[told["link"]], _numbers(told["parents"]), _numbers(told["explains"])
    return int(told["number"]), told["teller"], told["words"], *links, _FATES[told["fate"]]


def _element(view, one):
    words = one.text or one.noun[0].upper() + one.noun[1:]
    links = one.link, one.parents, one.explains
    return one.number, view.seats[one.seat].name, words, *links, one.fate


def _assert_panel_kept(view, title, lines, now):
    scenes = {scene_name(scene): scene for scene in view.timeline}
    clues = {clue.number: clue for clue in view.clues}
    if title in scenes:
        assert [_element(view, e) for e in scenes[title].elements] == list(map(_stored, lines))
    elif title.startswith("The clues"):
        found = (_CLUE.fullmatch(line).groups() for line in lines)
        stored = [(int(number), words, _numbers(by)) for number, words, by in found]
        assert [(c.number, c.text, c.explained_by) for c in view.clues] == stored
    elif title.startswith("Clue #"):
        clue, (words, *answers) = clues[_numbers(title)[0]], lines
        by = tuple(_numbers(answer)[0] for answer in answers if "#" in answer)
        assert (clue.text, clue.explained_by) == (words, by)
    elif title == "Narrators":  # a better place may now spend more, but what was spent stays so
        purse = next(panel[1] for panel in now if panel[0] == title)
        (who, *old), (same, *new) = (_PURSE.fullmatch(p).groups() for p in (lines[0], purse))
        assert who == same and int(new[0]) - int(old[0]) == int(new[1]) - int(old[1]) >= 0
    elif title == "The Martini Meter":
        assert _numbers(lines[0].removeprefix("007")) == view.meter
        assert [_numbers(line) for line in lines[1:]] == [(view.flood_price,)] * (not view.crib)
    elif title.startswith("No, but"):
        instead = [line.removeprefix("Instead: ") for line in lines if line.startswith("Instead")]
        assert view.answer.link == "no" and instead in ([], [view.answer.text])
    elif title == "The cast":  # one who had no name went by the words that brought them in
        cast = [one for one in view.characters if not one.fallen]
        assert len(cast) == len(lines)
        for one, line in zip(cast, lines, strict=True):
            owner = "anyone" if one.owner is None else view.seats[one.owner].name
            assert line.startswith(one.name if one.named else one.line or "Someone of")
            assert line.endswith(f" ({owner}’s)")
    elif title == "The plan" and view.looks_back:  # format 1 had no ending to show
        assert [f"{fact.label}: {fact.text}" for fact in view.premise] == lines
    else:
        assert [title, *lines] in now


def assert_the_hangover_kept(record, step, before, now):
    view, panels = record.view(None, step), json.loads(now["panels"])
    for title, *lines in json.loads(before["panels"]):
        _assert_panel_kept(view, title, lines, panels)
    # In the cue only our own words may differ, and what is left to spend, which is checked above.
    said, says = (json.loads(v["cue"]) + " " + json.loads(v["hint"]) for v in (before, now))
    theirs = [body for _, body in record.texts.typed() if body and body in said]
    assert [words for words in theirs if words not in says + now["panels"]] == []
    amounts = _numbers(re.sub(r"You have \d+|007|#\d+", "", said))
    assert set(amounts) <= set(_numbers(says))
    reworded = dict.fromkeys(("cue", "hint", "panels"))
    assert now | reworded == before | reworded
