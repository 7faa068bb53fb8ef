"""Before format 3, a mission took an earlier one's words and no note of where they came from.

Their places in a career are the same in both, so those serve as names for them.
"""

from collections.abc import Iterator

from coldopen.engine.upgrades import Json


def names(state: Json, finished: bool) -> Iterator[tuple[int | str, str]]:
    """Each text, or place in the pack, that came from another mission or may have gone to one."""
    cast = state["cast"]
    players = {None, *cast["seats"], *cast["renamed"].values()}
    for text, name in _every(state):
        if text not in players and (finished or not name.startswith(f"{state['serial']}.")):
            yield text, name


def links(state: Json) -> set[str]:
    """For the library, which groups old stories as they are, and loads no rules."""
    serial, hired = state["serial"], state["henchman"]
    keys = {agent["career"] for agent in (*state["agents"].values(), *state["fallen"])}
    keys |= {one["career"] or f"{serial}.asset.{n}" for n, one in enumerate(state["assets"])}
    return keys | ({f"{serial}.henchman"} if hired and hired["asset"] is None else set())


def _every(state: Json) -> Iterator[tuple[int | str, str]]:
    serial = state["serial"]
    yield "/title", f"{serial}.title"
    for agent in (*state["agents"].values(), *state["fallen"], *state["veterans"]):
        yield agent["name"], f"{agent['career']}/name"
        for asked, answer in agent["answers"].items():
            yield answer, f"{agent['career']}/{asked}"
        for mission, tour in agent.get("past", {}).items():
            yield tour["title"], f"{mission}.title"
            yield from ((name, f"{mission}.asset.{n}/name") for n, name in tour["lost"].items())
    others = [(f"{serial}.asset.{n}", asset) for n, asset in enumerate(state["assets"])]
    others += [(asset["career"], asset) for asset in state["assets"] if asset["career"]]
    if (hired := state["henchman"]) and hired["asset"] is None:
        others.append((f"{serial}.henchman", hired))
    for key, person in others:
        yield from ((person.get(part), f"{key}/{part}") for part in ("name", "role", "description"))
