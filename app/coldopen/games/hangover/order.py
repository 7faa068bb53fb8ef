"""The order in which elements happened, which in the blackout is not the order of their telling.

Each element's `after` is settled as it is told, so nothing told later can move it.
"""

from coldopen.games.hangover.state import BLACKOUT, WAKING, Element, State


def runs_backwards(state: State, scene: int) -> bool:
    return scene != WAKING and state.scenes[scene].phase == BLACKOUT


def as_it_happened(state: State, since: int = 0) -> dict[int, list[int]]:
    """Each scene's elements from that index on, the cancelled ones too."""
    loose: dict[int, list[int]] = {}
    followers: dict[int, list[int]] = {}
    for index, element in enumerate(state.elements[since:], since):
        if element.after is None:
            loose.setdefault(element.scene, []).append(index)
        elif element.link == "no":
            followers.setdefault(element.after, []).insert(0, index)
        else:
            followers.setdefault(element.after, []).append(index)

    def threaded(ahead: list[int]) -> list[int]:
        """From the end of that list, each element with whatever follows it."""
        thread = []
        while ahead:
            thread.append(index := ahead.pop())
            if index in followers:
                ahead += followers[index][::-1]
        return thread

    return {
        scene: threaded(told if runs_backwards(state, scene) else told[::-1])
        for scene, told in loose.items()
    }


def _in_the_open_scene(state: State) -> list[int]:
    """Empty where it runs forwards, and so nothing need be placed."""
    scene = len(state.scenes) - 1
    if not runs_backwards(state, scene):
        return []
    told = enumerate(state.elements)
    first = next((index for index, element in told if element.scene == scene), len(state.elements))
    return as_it_happened(state, first).get(scene, [])


def place(state: State, element: Element, replaces: int | None) -> int | None:
    """What an element that is about to join the open scene comes after, if it has to."""
    if element.kind == "scene":
        return None
    if replaces is not None:
        home = next(scene for scene, told in as_it_happened(state).items() if replaces in told)
        blackout = runs_backwards(state, home) or runs_backwards(state, element.scene)
        return replaces if blackout else None
    # A turn keeps its own order, and what builds on something follows it.
    ahead = [n for n in _in_the_open_scene(state) if n >= state.fresh or n in element.parents]
    return ahead[-1] if ahead else None
