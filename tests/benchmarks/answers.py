"""Words that go missing when Piper's voices answer each other with no pause.

The baseline has the same sound, cut exactly between its lines. None of them was tuned on.
"""

from difflib import SequenceMatcher
from itertools import count, pairwise
from random import Random

import numpy as np

from coldopen.listening.passwords import LINES
from coldopen.speech.recogniser import Recogniser
from tests.benchmarks.measure import AtMost
from tests.benchmarks.speakers import frames, started
from tests.benchmarks.speech import MODEL, WordsWrong, turn, utterances_of
from tests.speech.actors import ACTORS, spoken
from tests.speech.cutting import utterances_in
from tests.speech.fixtures import fetch
from tests.speech.recordings import RATE, Recording, in_a_room, silence, words_of

ANSWERS = (
    "Her brother drove us to the airport in a stolen van.",
    "I left the camera under the seat on purpose.",
    "Why would anyone hide a map inside a piano?",
    "The doctor says that he has an hour at most.",
    "We were both too frightened to open the door.",
    "Not if the police get there first.",
    "A stranger sits down and orders two coffees.",
    "And that was the last time I saw her alive.",
    "You should have burned those letters years ago.",
    "He climbs the fence while the dogs are being fed.",
    "All right, but who is paying for the hotel?",
    "It turns out that the painting is a copy.",
    "Everyone in the village knew his real name.",
    "Three men in raincoats are waiting by the lift.",
    "She laughs and hands me an empty envelope.",
    "Maybe we could swim to the island after dark.",
    "The minister has been lying from the very start.",
    "Do you remember the night in the lighthouse?",
    "Just then a window breaks somewhere upstairs.",
    "If he talks, we are all going to prison.",
)


def missing(lines, text):
    """How many words of each line are not in it."""
    words, places = [word for line in lines for word in line], count()
    runs = SequenceMatcher(None, words, words_of(text), autojunk=False).get_matching_blocks()
    found = {run.a + n for run in runs for n in range(run.size)}
    return np.array([sum(next(places) not in found for _ in line) for line in lines])


def run():
    rng, actor, sounds, lines = Random(1), 0, [], []
    for line in rng.sample(ANSWERS * 3, 3 * len(ANSWERS)):
        actor = (actor + rng.randrange(1, len(ACTORS))) % len(ACTORS)
        sounds.append(spoken(line, actor))
        lines.append(words_of(line))
    edges, lengths = np.cumsum([RATE, *map(len, sounds)]), np.array([*map(len, lines)])
    with Recogniser(fetch(MODEL)) as recogniser, started() as speakers:
        recogniser.wait_until_loaded()
        for condition, change in (("clean", np.copy), ("in a room", in_a_room)):
            sound = change(np.concatenate([silence(1), *sounds]))
            passwords = (change(spoken(LINES[n], n)) for n in range(len(ACTORS)))
            speakers.known = [speakers.voiceprint(frames(each)) for each in passwords]
            alone = (Recording(np.append(silence(1), sound[a:b]), "") for a, b in pairwise(edges))
            exact = [clip for each in alone for clip in utterances_of(each)]
            both = [
                missing(lines, " ".join(recogniser.transcribe(clip, turn(0)) for clip in clips))
                for clips in (utterances_in(frames(sound), speakers), exact)
            ]
            what = f"Lost or misheard of {lengths.sum()} words, {condition} (`{MODEL}`)"
            shares = (100 * each.sum() / lengths.sum() for each in both)
            yield WordsWrong(what, *shares, "cut exactly", "in 100", 1)
            what = f"Of those {len(lines)} lines, with most words missing, {condition}"
            yield AtMost(what, *(sum(2 * each > lengths) for each in both), "cut exactly", "", 0)
