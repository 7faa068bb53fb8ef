"""How older missions are brought up to date. Format 1 kept sentences in the state."""

import re

from coldopen.engine.upgrades import Json, StepUpgrade, StoredStep, StoryUpgrade, give_key
from coldopen.words import name_of, quote, quoted_in

_RETURN = re.compile("^(\x02t[0-9]+\x03), (\x02t[0-9]+\x03), (is (?:still out|an asset))")
"""A role may be any words, and commas made it part of the sentence."""
# The first of these that a sentence holds gives its kind.
_EFFECTS = {"No pool": "undecided", "costs nothing": "free", "falls to": "rested"}
_EFFECTS |= {
    "kills": "slain",
    "Nothing else": "declined",
    "blows": "blown",
    "burn-out": "burnt_out",
}
_EFFECTS |= {"into Support": "converted", "value rises": "raised", "rises": "tired"}
_EFFECTS |= {"no more": "spent", "gains": "menace", "earns none": "unpaid", "killed": "killed"}
_NEWS = {"sacrifices": "sacrifice", "agent falls": "fall", "’ trail": "hired", "is back": "turned"}
_NEWS |= {"reaches": "event", "A twist": "twist"}
_PRICES = {"converted": "cover", "blown": "cover", "tired": "strain", "burnt_out": "strain"}
_PRICES |= {"slain": "killing"}
_SCORE = "<#successes> success(?:es)? against <#against>(?:, and a tie wins)?."
_RETOLD = {
    "dossiers": "The dossiers",
    "briefing": "The briefing",
    "objective": "Objective <#number>(?:, scene <#scene>)?",
    "threat": "The Threat: <words>",
    "returns": r"<name>(?: \(<role>\))? is an asset of value <#value>.",
    "achieved": "The objective is achieved.",
    "twist": "A twist: <words>|The objective closes with a twist.",
    "dead_end": "The objective closes at a dead end.",
    "henchman_enters": "<name> is in the scene.",
    "pushes": "<agent> pushes, and Exhaustion rises to <#value>.",
    "rolls": f"<agent>(?:, helped by (?P<helpers>.+),)? rolls(?P<real> real dice)?: {_SCORE}",
    "after_menace": f"After Menace: {_SCORE}",
    "dice_corrected": f"The table corrects the dice: {_SCORE}",
    "stands": "<agent> (?P<success>gets through|hits trouble)"
    r"(?:, \w+ (?:the )?(?P<dominant>\w+) dominates)?(?:: (?P<why>.+))?\.",
}
_PAID = {
    "free": "It costs nothing.",
    "declined": "Nothing else changes.",
    "menace": "Control gains 1 Menace.",
    "rested": "<agent>’s Exhaustion falls to <#value>.",
    "tired": "<agent>’s Exhaustion rises to <#value>.",
    "burnt_out": "<agent>’s Exhaustion rises to <#value>. That is a burn-out.",
    "converted": "One of <agent>’s Experience dice turns into Support.",
    "blown": "One of <agent>’s Experience dice turns into Support. That blows their cover.",
    "raised": "<name>’s value rises to <#value>.",
}


def _upgrade_state(step: StoredStep) -> None:
    _data_for_sentences(step)
    _keep_service_records(step)
    step.state["plan"]["dropped"] = []


def _data_for_sentences(step: StoredStep) -> None:
    state, agents = step.state, step.state["agents"]
    for agent in (*state["veterans"], *state["fallen"]):
        del agent["away"]
    here = [int(seat) for seat, agent in agents.items() if not agent.pop("away")]
    here += state["waiting"] + state["stage"].get("fallen", [])
    state["away"] = [seat for seat in range(1, len(state["cast"]["seats"])) if seat not in here]
    if state["roll"]:
        state["roll"] |= {"effect": _effect(state["roll"]["effect"]), "score": _score(step)}
    if state["news"]:
        state["news"] = _news(step, f"{state['news']['title']} {state['news']['text']}")


def _effect(line: str) -> Json | None:
    kind = next((kind for sign, kind in _EFFECTS.items() if sign in line), "spared")
    name = quoted_in(line)[-1] if kind in ("slain", "raised", "killed") else None
    to = re.search(r" to (\d+)\.", line)
    return {"kind": kind, "name": name, "to": int(to[1]) if to else 0} if line else None


def _score(step: StoredStep) -> Json | None:
    """As the journal last showed the dice. While 6s are being bought, nothing has been told."""
    if not (shown := [event["pools"] for event in step.events if event["kind"] == "dice"]):
        before: Json = (step.parent or {}).get("roll") or {}
        return before.get("score") if before.get("sixes") == step.state["roll"]["sixes"] else None
    *ours, against = (pool["successes"] for pool in shown[-1])
    dominant = next((p["label"].split()[0].lower() for p in shown[-1] if p["dominant"]), None)
    return {"successes": sum(ours), "against": against, "dominant": dominant}


def _news(step: StoredStep, told: str) -> Json:
    kind = next((kind for sign, kind in _NEWS.items() if sign in told), "dead_end")
    texts, level = list(quoted_in(told)), re.search(r"reaches (\d+)", told)
    news = {"kind": kind, "texts": texts * (kind != "fall"), "level": int(level[1]) if level else 0}
    if kind == "sacrifice":
        seat = step.seat if step.offer == "sacrifice" else (step.parent or {})["news"]["seat"]
        news |= {"texts": texts[-1:], "seat": seat}
    return news


def _keep_service_records(step: StoredStep) -> None:
    """Each step has its parent’s tallies, and whatever it added itself."""
    state, parent = step.state, step.parent or {"agents": {}, "fallen": [], "roll": None}
    before = {agent["career"]: agent for agent in (*parent["agents"].values(), *parent["fallen"])}
    for agent in (*state["agents"].values(), *state["fallen"]):
        earlier = before.get(agent["career"], {})
        agent |= {"prices": dict(earlier.get("prices", {})), "lost": list(earlier.get("lost", []))}
    roll, (move, _, subject) = state["roll"], step.offer.partition(":")
    if roll and roll["effect"] and not (parent["roll"] and parent["roll"]["effect"]):
        lead = state["agents"][str(roll["lead"])]
        if price := _PRICES.get(roll["effect"]["kind"]):
            lead["prices"][price] = lead["prices"].get(price, 0) + 1
        if move == "kill":
            _mourn(lead, int(subject))
    if move == "sacrifice":
        _mourn(state["agents"][str(step.seat)], int(step.inputs["asset"]))


def _mourn(agent: Json, asset: int) -> None:
    if asset not in agent["lost"]:  # a correction can bring one back
        agent["lost"].append(asset)


def _add_house_rules(options: Json) -> None:
    options |= {"most_helpers": None, "helpers_share": False}


def _tell_agents_new_names(step: StoredStep) -> None:
    move, _, seat = step.offer.partition(":")
    if move == "correct_agent" and step.parent and (name := step.inputs["name"]):
        before = quote(step.parent["agents"][seat]["name"], name_of(int(seat)))
        line = f"{before} now goes by {quote(name)}."
        # Last, because scenes and entries are known by the index of their event.
        step.events.append(
            {"kind": "ruled", "audience": "everyone", "line": line, "weight": "story"}
        )


def _state_3(step: StoredStep) -> None:
    step.state["stage"].pop("volunteers", None)
    _list_the_hired(step)


def _list_the_hired(step: StoredStep) -> None:
    """A henchman who had never been an asset was forgotten once they were gone."""
    before: Json = step.parent or {"hired": [], "henchman": None}
    hired, was, now = list(before["hired"]), before["henchman"], step.state["henchman"]
    if was and was["asset"] is None and not now:
        gone = "sacrificed" if step.offer == "correct_henchman" else "dead"
        hired[-1] = hired[-1] | {"status": gone}
    elif now and now["asset"] is None and not was:
        hired.append({"name": now["name"], "role": now["role"], "status": "turned"})
    step.state["hired"] = hired


def _add_people_and_places(pack: Json) -> None:
    pack |= {"people": [], "places": []}


def _name_the_characters(step: StoredStep) -> None:
    """Lines gain the arguments by which a book knows a dossier."""
    before = {agent["career"] for agent in (step.parent or {}).get("agents", {}).values()}
    lines = [event for event in step.events if event["kind"] == "ruled"]
    for event in lines:
        event["line"] = _RETURN.sub(r"\1 (\2) \3", event["line"])
    for seat, agent in step.state["agents"].items():
        player, key = name_of(int(seat)), agent["career"]
        name, new = quote(agent["name"], player), key not in before
        for event in lines:
            line = event["line"]
            if new and line.startswith(name) and " reports for duty " in line:
                event["args"] = {"character": key, "name": name, "player": player}
            elif new and any(line.endswith(f": {quote(n)}") for n in agent["answers"].values()):
                event["args"] = {"character": key}
            elif line.endswith(f" now goes by {name}."):
                event["args"] = {"character": key, "name": name}


def _events_3(step: StoredStep) -> None:
    """Those that a book or a recap retells gain their keys."""
    _name_the_characters(step)
    read_out, roll = "event", step.state["roll"]
    for event in step.events:
        told = {read_out: "<words>"} if event.get("weight") == "story" else {}
        if (args := give_key(event, _RETOLD | _PAID | told)) is None:
            continue
        match event["key"]:
            case "briefing":
                read_out = "briefed"
            case "objective":
                args["scene"] = args["scene"] or 1
            case "rolls":
                helpers = re.findall("\x02[^\x03]+\x03", args["helpers"])
                args |= {"helpers": helpers, "real": bool(args["real"])}
            case "stands":
                args["success"] = args["success"] == "gets through"
                args["dominant"] = args["dominant"].lower()
            case key if key in _PAID and "agent" not in args:
                lead = roll and step.state["agents"].get(str(roll["lead"]))
                args["agent"] = quote(lead["name"], name_of(roll["lead"])) if lead else ""


UPGRADES = [
    StoryUpgrade("options", _add_house_rules),
    StepUpgrade("state", _upgrade_state),
    StepUpgrade("events", _tell_agents_new_names),
    StepUpgrade("state", _state_3),
    StepUpgrade("events", _events_3),
    StoryUpgrade("pack", _add_people_and_places),
]
