"""How The Hangover's older stories are brought up to date."""

import re

from coldopen.engine.upgrades import Json, StepUpgrade, StoredStep, StoryUpgrade, give_key
from coldopen.words import name_of, quote

_WAKING, _BLACKOUT = -1, 1
_ELEMENT = ("kind", "seat", "scene", "text", "link", "parent", "fallen", "name", "owner")
_RESULT = ("seat", "cards", "folded", "place", "share")
_DID = {"folded": "fold", "checked": "check", "called": "call", "bet": "bet", "raised": "raise"}
_DID |= {"small blind": "small", "big blind": "big"}


def _name_the_fields(step: StoredStep) -> None:
    state, stage = step.state, step.state["stage"]
    state["elements"] = [dict(zip(_ELEMENT, told, strict=True)) for told in state["elements"]]
    state["scenes"] = [{"phase": phase, "round": round_} for phase, round_ in state["scenes"]]
    state["premise"] = {n: {"text": t, "card": card} for n, (t, card) in state["premise"].items()}
    if "results" in stage:
        stage["results"] = [dict(zip(_RESULT, one, strict=True)) for one in stage["results"]]
    for hole in stage.get("holes", {}).values():
        hole["did"] = _DID.get(hole["did"])
    _add_real_cards(step)
    _add_the_mystery(state)


def _add_real_cards(step: StoredStep) -> None:
    step.state["mode"], stage = "dealt", step.state["stage"]
    if "holes" in stage:
        verb, _, number = step.offer.partition(":")
        before = step.parent["stage"].get("flooded", 0) if step.parent else 0
        bought = int(number) if verb == "flood" else before
        stage["flooded"], stage["places"] = bought if stage["flooded"] else 0, []


def _add_the_mystery(state: Json) -> None:
    for element in state["elements"]:
        parent = element.pop("parent")
        element |= {"parents": [] if parent is None else [parent], "after": None}
    done = True if state["stage"]["name"] == "closed" else None
    state |= {"backwards": False, "marks": [], "marks_clues": False, "task_done": done}


def _add_house_rules(options: Json) -> None:
    options |= dict.fromkeys(("real_cards", "real_chips", "quick_hand", "pot_prices"), False)


def _tell_characters_names(step: StoredStep) -> None:
    name = step.inputs.get("name") if step.offer.endswith(":character") else None
    if step.offer == "caption":
        name = step.state["elements"][int(step.inputs["element"]) - 1]["name"]
    for event in step.events:
        if name and event["kind"] == "told":
            event["label"] += f" · {quote(name)}"
            if event["line"]:
                event["line"] = f"{event['line'].removesuffix('.')}, called {quote(name)}."


def _name_clues(step: StoredStep) -> None:
    _tell_characters_names(step)
    for event in step.events:
        if step.offer.startswith("clue:") and event["kind"] == "told":
            event["element"] = f"#{len(step.state['elements'])}"


def _state_3(step: StoredStep) -> None:
    """Format 1 told each blackout scene forwards, so there each element follows the last."""
    state, last = step.state, dict[int, int]()
    del state["marks_clues"]
    for index, element in enumerate(() if state.pop("backwards") else state["elements"]):
        scene = element["scene"]
        if scene != _WAKING and state["scenes"][scene]["phase"] == _BLACKOUT:
            element["after"], last[scene] = last.get(scene), index


_PHASES = ("Going sideways", "The blackout", "The aftermath")
_FACTS = {"The holiday": "holiday", "The destination": "destination"}
_FACTS |= {"The transport": "transport", "M’s task": "task"}
_RETOLD = {
    "scene": f"(?P<phase>{'|'.join(_PHASES)}), (?:scene|flashback) <#number>",
    "fact": f"(?P<fact>{'|'.join(_FACTS)}): <words>",
    "plays_m": "<player> plays M.",
    "deals": "<player> deals.",
    "board": "The board is [^.]+, and the pot is <#pot>.",
    "pot": "The pot is <#pot>.",
    "wins": r"<#place>\w\w: <player>(?:, [^,]+,)? wins <#share>\.(?: (?P<why>.+)\.)?",
}


def _events_3(step: StoredStep) -> None:
    """Lines no longer call an element by its number, and those that a book retells gain keys."""
    for event in step.events:
        event["line"] = line = re.sub(r" \(#\d+\)", "", event.get("line", ""))
        if mark := re.fullmatch(r"#(\d+) (no longer )?explains clue #(\d+)\.", line):
            told, clue = (step.state["elements"][int(mark[n]) - 1] for n in (1, 3))
            whose = f"{name_of(told['seat'])}’s {told['kind']}"
            aloud = {"place": "The location", "character": "A person"}.get(
                clue["kind"], "An object"
            )
            args = {"element": whose, "clue": quote(clue["text"] or clue["name"], aloud)}
            event |= {"key": f"{'no_longer_' * bool(mark[2])}explains", "args": args, "line": ""}
        elif given := give_key(event, _RETOLD):
            if "phase" in given:
                given["phase"] = _PHASES.index(given["phase"])
            elif "fact" in given:
                given["fact"] = _FACTS[given["fact"]]


def _add_places(pack: Json) -> None:
    pack["places"] = []


UPGRADES = [
    StoryUpgrade("options", _add_house_rules),
    StepUpgrade("state", _name_the_fields),
    StepUpgrade("events", _name_clues),
    StepUpgrade("state", _state_3),
    StepUpgrade("events", _events_3),
    StoryUpgrade("pack", _add_places),
]
