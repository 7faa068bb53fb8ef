"""Recordings as people really have them, made with Debian's own FFmpeg, and read by the app's."""

import os
import struct
import subprocess
from functools import cache

import numpy as np
import pytest
import soundfile

from coldopen.speech.errors import SpeechError
from coldopen.speech.jobs import read_file
from coldopen.speech.jobs.ffmpeg import Recording
from tests.speech.recordings import RATE, pcm, readings
from tests.systems.needs import need_linux_program

pytestmark = pytest.mark.qt_log_ignore("pipewire")  # as the library loads
PICTURE = "-f lavfi -i color=size=32x32:rate=5:duration=3"


def said(which=0):
    return readings()[(1, 4)[which]].sound


@pytest.fixture
def made(tmp_path):
    need_linux_program("ffmpeg")

    @cache
    def encode(options, which=0, inputs=""):
        """As a phone would save it, or down a pipe, as a browser does."""
        out = "-" if options.endswith("|") else str(tmp_path / "made")
        command = f"ffmpeg -v error -y -f s16le -ar {RATE} -i - {inputs} {options.rstrip('|')}"
        done = subprocess.run([*command.split(), out], input=pcm(said(which)), capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout or (tmp_path / "made").read_bytes()

    return encode


@pytest.fixture
def read(tmp_path):
    def sound_of(contents, name="Zoë’s 100%d: memo.jpg"):
        (path := tmp_path / name.replace(":", ":" * (os.name != "nt"))).write_bytes(contents)
        seconds = read_file._seconds(Recording(path).blocks())
        return np.frombuffer(b"".join(map(read_file._mono, seconds)), "<i2") / 32768

    return sound_of


def assert_holds(sound, *parts, likeness=0.9):
    """Each part is there, whole and in its turn, and little else is."""
    assert abs(len(sound) - sum(map(len, parts))) < 0.3 * RATE * len(parts)
    at, size = -1, 2 ** len(sound).bit_length()
    for part in parts:
        fits = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(part, size).conj())
        place = int(fits[: len(sound)].argmax())
        assert place > at
        at, found = place, sound[place : place + len(part)]
        assert fits[at] / np.linalg.norm(found) / np.linalg.norm(part) > likeness
        assert found.std() == pytest.approx(part.std(), rel=0.2)


def thorough(*values):
    return pytest.param(*values, marks=pytest.mark.thorough)


@pytest.mark.parametrize(
    ("options", "inputs"),
    [
        ("-ar 44100 -f ipod", ""),
        ("-c:a aac -f 3gp", ""),
        ("-c:a libopus -f webm |", ""),
        ("-map 1 -map 0 -ar 48000 -ac 2 -c:v mpeg4 -f mp4", PICTURE),
        ("-ar 96001 -af pan=5.1|c0=c0|c1=c0|c2=c0|c3=c0|c4=c0|c5=c0 -c:a pcm_f32le -f wav", ""),
        ("-ar 44100 -ac 2 -sample_fmt s32 -f flac", ""),
        thorough("-ar 8000 -c:a pcm_mulaw -f wav", ""),
        thorough("-c:a alac -f caf", ""),
        thorough("-c:a libopus -f ogg", ""),
        thorough("-c:a aac -c:v mpeg4 -movflags frag_keyframe+empty_moov -f mp4 |", PICTURE),
        thorough("-c:a aac -c:v mpeg2video -r 25 -f mpegts", PICTURE),
        thorough("-c:a aac -c:v mpeg4 -f matroska", PICTURE),
        thorough("-f aiff", ""),
    ],
)
def test_every_kind_gives_the_sound_that_went_in_whatever_its_name(made, read, options, inputs):
    part = said() * (0.707 if "-ac 2" in options else 1)  # as FFmpeg spreads one channel over two
    assert_holds(read(made(options, 0, inputs)), part)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("-f mp3", "-f mp3"),
        ("-q:a 9 -write_xing 0 -f mp3", "-q:a 0 -ar 44100 -write_xing 0 -f mp3"),
        ("-c:a libvorbis -f ogg", "-c:a libvorbis -f ogg"),
        thorough("-c:a libopus -f ogg", "-c:a libopus -f ogg"),
        thorough("-c:a libopus -f webm |", "-c:a libopus -f webm |"),
        thorough("-f wav", "-f wav"),
        thorough("-f flac", "-f flac"),
    ],
)
def test_joined_files_are_read_to_their_real_end(made, read, first, second):
    assert_holds(read(made(first) + made(second, 1)), said(), said(1))


def test_an_mp3_may_begin_with_zeros(made, read):
    assert_holds(read(bytes(5000) + made("-id3v2_version 0 -f mp3")), said())


@pytest.mark.parametrize("stated", [0, 2000, 2**32 - 1])
def test_a_wav_whose_recorder_crashed_is_read_whole(made, read, stated):
    head, sound = made("-f wav").split(b"data", 1)
    assert_holds(read(head + b"data" + struct.pack("<I", stated) + sound[4:]), said())


def test_a_channel_that_is_wired_backwards_cancels_nothing(made, read):
    assert_holds(read(made("-af pan=stereo|c0=c0|c1=-1*c0 -f wav")), said(), likeness=0.999)


def test_the_silence_of_a_phones_amr_is_no_damage(read):
    """Frames of 20 ms: speech, then a note of the background, then none at all."""
    speech, quiet = (b"\x3c" + bytes(range(31))) * 50, b"\x44" + bytes(5) + b"\x7c" * 99
    assert len(read(b"#!AMR\n" + speech + quiet + speech)) / RATE == pytest.approx(4, abs=0.1)


def test_numbers_that_are_no_sound_do_no_harm(read, tmp_path):
    sound = said().copy()
    sound[[5, 6, 7]] = np.nan, np.inf, 1e30
    soundfile.write(tmp_path / "odd.wav", sound, RATE, "FLOAT")
    assert_holds(read((tmp_path / "odd.wav").read_bytes())[99:], said()[99:])


def halved(contents):
    return contents[: len(contents) // 2]


def holed(contents):
    third = len(contents) // 3
    return contents[:third] + bytes(third) + contents[2 * third :]


@pytest.mark.parametrize(
    ("options", "harm", "cause"),
    [
        ("-f ipod", halved, "its recorder did not finish it"),
        ("-movflags faststart -f ipod", halved, "could not be read to its end"),
        ("-f ipod", holed, "1 s of it could not be read"),
        ("-f mp3", halved, "could not be read to its end"),
        ("-f mp3", holed, "is damaged"),
        thorough("-f flac", holed, "is damaged"),
        ("-c:a libvorbis -page_duration 100000 -f ogg", holed, "is damaged"),
        thorough("-c:a libopus -f webm", halved, "is damaged"),
        thorough("-c:a libopus -cluster_time_limit 200 -f webm |", holed, "is damaged"),
    ],
)
def test_damage_is_never_taken_for_the_end(made, read, options, harm, cause):
    with pytest.raises(SpeechError, match=cause):
        read(harm(made(options)))


def test_what_cannot_be_read_is_refused_by_its_cause(made, read, tmp_path):
    vorbis = "-c:a libvorbis -f ogg"
    (tmp_path / "other.wav").write_bytes(made("-f wav"))
    for contents, cause in (
        (b"", "is empty"),
        (b"Dear Ada,\n" * 99, "is not a recording or a video"),
        (b"ffconcat version 1.0\nfile other.wav\n", "is not a recording or a video"),
        (made(vorbis) + made(f"-ar 44100 {vorbis}"), "joins recordings of different kinds"),
        (made("-an -c:v mpeg4 -f mp4", 0, PICTURE), "has no sound in it"),
    ):
        with pytest.raises(SpeechError, match=cause):
            read(contents)
    with pytest.raises(SpeechError, match="cannot be read"):
        Recording(tmp_path)
