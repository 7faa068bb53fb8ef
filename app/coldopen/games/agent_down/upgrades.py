"""How Agent Down's older stories are brought up to date."""

from typing import Any

from coldopen.engine.upgrades import StepUpgrade, StoredStep, StoryUpgrade, give_key

_RETOLD = {
    "memory": "Memory <#round>",
    "fate": "The Agent’s fate",
    "follows": r"\S+ follows <player>’s image, from the (?P<card>\w+ of \w)\w+.",
    "keeps_chip": r"\S+ keeps the chip, so <player> tells the outcome.",
}
_RANKS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7"}
_RANKS |= {"eight": "8", "nine": "9"}


def _store_the_fate(step: StoredStep) -> None:
    """Format 1 kept the fate only as the lines that told it."""
    stage, told = step.state["stage"], " ".join(event["line"] for event in step.events)
    if step.parent and stage["name"] in ("fate", "closed"):
        before = step.parent["stage"]
        stage["lives"] = before.get("lives", "The Agent lives" in told)
        stage["fewest"] = before.get("fewest", ": the fewest." in told)


def _state_2(step: StoredStep) -> None:
    _store_the_fate(step)
    step.state["spares"] = []


def _the_app_deals(options: dict[str, Any]) -> None:
    options["real_cards"] = False


def _events_2(step: StoredStep) -> None:
    """Those that a book retells gain keys. The showdown's lines name a hand, and not its cards."""
    for event in step.events:
        if (args := give_key(event, _RETOLD)) and "card" in args:
            rank, suit = args["card"].split(" of ")
            args["card"] = _RANKS.get(rank, rank[0].upper()) + suit
    if step.state["stage"]["name"] in ("showdown", "fate") and step.offer != "correct_card":
        for event in step.events:
            if event["kind"] == "cards":
                event["named"] = False


def _state_3(step: StoredStep) -> None:
    state, stage = step.state, step.state["stage"]
    followed = {str(taken["round"]): taken["card"] for taken in state["hand"] if taken["round"]}
    if stage["name"] in ("scene", "outcome") and str(state["round"]) not in followed:
        followed[str(state["round"])] = state["memories"][str(stage["player"])]
    state["agent_name"] = None
    state["followed"] = (step.parent or {}).get("followed", {}) | followed


UPGRADES = [
    StoryUpgrade("options", _the_app_deals),
    StepUpgrade("state", _state_2),
    StepUpgrade("events", _events_2),
    StepUpgrade("state", _state_3),
]
