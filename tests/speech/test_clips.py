import os
import stat
import time
import wave

import pytest

from coldopen import InvalidInput
from coldopen.speech.clips import Clip, ClipStore, Context
from coldopen.speech.errors import SpeechError
from coldopen.speech.sound import Speech
from tests.systems.needs import WINDOWS

SPEECH = Speech(bytes(range(256)) * 8, "01")


@pytest.fixture
def store():
    return ClipStore()


def saved(store, story="story", **more):
    clip = Clip.new(Context(story, **more))
    store.save(clip, SPEECH)
    return clip


def test_a_clip_is_a_private_wav_file_that_a_later_run_finds_whole(store, tmp_path):
    tags = {"speaker": 2, "scene": None, "to": ["form", "Zoë ☃"]}
    clip = saved(store, "../a story/\udc80", tags=tags, names=["Zoë"], language="fr", secret=True)
    tags["speaker"] = 3
    assert ClipStore().waiting("../a story/\udc80") == [clip]
    assert clip.context.tags["speaker"] == 2
    assert ClipStore().speech(clip.id) == SPEECH
    (file,) = (tmp_path / "data" / "clips").iterdir()
    if not WINDOWS:  # where it is private for being in the user's own folder
        assert [stat.S_IMODE(path.stat().st_mode) for path in (file, file.parent)] == [0o600, 0o700]
    with wave.open(str(file)) as wav:
        assert (wav.getparams()[:3], wav.readframes(9999)) == ((1, 2, 16000), SPEECH.sound)


def test_a_delivered_clip_no_longer_waits_and_can_still_be_played(store):
    clips = [saved(store) for _ in range(12)]
    store.mark_delivered(clips[0].id)
    store.mark_delivered(clips[0].id)
    assert store.waiting("story") == clips[1:]
    assert store.ids("story") == [clip.id for clip in clips]
    assert store.speech(clips[0].id) == SPEECH


def test_clips_go_one_by_one_by_story_or_all_together(store):
    one, two, three, other = (saved(store, story) for story in "aaab")
    store.mark_delivered(two.id)
    store.remove(one.id)
    assert [store.has(clip.id) for clip in (one, two, three)] == [False, True, True]
    store.remove_story("a")
    assert (store.ids("a"), store.ids("b")) == ([], [other.id])
    (store.folder / ".cut-short.part").touch()
    store.remove_all()
    assert list(store.folder.iterdir()) == []


def test_with_no_folder_there_is_nothing_to_do_and_none_is_made(store):
    store.remove_all()
    store.remove_story("story")
    store.remove(Clip.new(Context("story")).id)
    assert store.waiting("story") == store.ids("story") == []
    assert not store.folder.parent.exists()


def test_an_id_that_is_not_ours_reaches_no_file(store):
    saved(store)
    (outside := store.folder.parent / "song.waiting.wav").touch()
    assert not store.has("../song")
    store.mark_delivered("../song")
    store.remove("../song", "*", "")
    assert outside.exists()
    assert len(store.ids("story")) == 1


def test_a_clip_cut_short_anywhere_is_never_taken_for_whole(store):
    clip = saved(store)
    (file,) = store.folder.iterdir()
    for size in range(file.stat().st_size - 1, -1, -37):
        os.truncate(file, size)
        assert store.waiting("story") == []
        with pytest.raises(SpeechError, match="damaged"):
            store.speech(clip.id)


def test_what_a_crash_left_half_written_is_cleared_but_not_what_is_being_written(store):
    saved(store)
    old, new = (store.folder / f".{name}.part" for name in ("old", "new"))
    old.touch()
    new.touch()
    os.utime(old, (time.time() - 3600,) * 2)
    store.waiting("story")
    assert (old.exists(), new.exists()) == (False, True)


@pytest.mark.parametrize("bad", [{"tags": {"when": object()}}, {"language": "Klingon"}])
def test_a_bad_context_is_refused_before_anything_is_said(bad):
    with pytest.raises(InvalidInput):
        Context("story", **bad)
