"""Put the elements in the journal's scenes in the order in which they happened."""

from collections.abc import Sequence
from dataclasses import replace

from coldopen.journal.scenes import Line, Passage, Scene, SceneId

Item = Passage | Line


def rearranged(scenes: Sequence[Scene], runs: Sequence[Sequence[str]]) -> list[Scene]:
    """`scenes` are in play order. Each run of elements goes where the first of them was told."""
    named = {name for run in runs for name in run}
    bundles: dict[str, list[Item]] = {}
    told_in: dict[str, SceneId] = {}
    ends = {}
    for scene in scenes:
        ends[scene.id] = _bundle(scene.items, named, bundles)
        told_in |= {name: scene.id for name in bundles if name not in told_in}
    middles: dict[SceneId, list[Item]] = {scene.id: [] for scene in scenes}
    for run in runs:
        if first := next((name for name in told_in if name in run), None):
            middles[told_in[first]] += [item for name in run for item in bundles.get(name, ())]
    return [
        replace(scene, items=[*ends[scene.id][0], *middles[scene.id], *ends[scene.id][1]])
        for scene in scenes
    ]


def _bundle(
    items: Sequence[Item], named: set[str], bundles: dict[str, list[Item]]
) -> tuple[list[Item], list[Item]]:
    """Put each element with what was said around it. Returns what precedes and follows them all.

    A free passage stays with the element before it, unless it begins the next teller's turn.
    """
    head: list[Item] = []
    bundle, teller, loose = head, None, list[Item]()
    for item in items:
        name, by = item.element or ("", None)
        if name not in named or (isinstance(item, Passage) and item.moved):
            loose.append(item)
        elif name in bundles:  # the rest of its move, or words that were added late
            bundles[name].append(item)
        else:
            lead_in = len(loose)
            while by != teller and lead_in and _said_by(loose[lead_in - 1], by):
                lead_in -= 1
            bundle += loose[:lead_in]
            bundle = bundles[name] = [*loose[lead_in:], item]
            teller, loose = by, []
    spoken = max((n for n, item in enumerate(loose, 1) if isinstance(item, Passage)), default=0)
    bundle += loose[:spoken]
    return head, loose[spoken:]


def _said_by(item: Item, person: int | None) -> bool:
    return isinstance(item, Passage) and item.person == person
