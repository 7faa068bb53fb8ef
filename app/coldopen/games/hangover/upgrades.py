"""How The Hangover's older stories are brought up to date."""

from coldopen.engine.upgrades import StepUpgrade, StoredStep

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


UPGRADES = [StepUpgrade("state", _name_the_fields)]
