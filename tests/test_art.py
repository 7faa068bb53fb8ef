"""The portraits and backdrops, as text and as Qt draws them."""

import hashlib
import itertools
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from coldopen import art

SEEDS = (0, 1, 2, -7, 2**70)


def pixels(svg, wide, high):
    image = QImage(wide, high, QImage.Format.Format_RGBA8888)
    image.fill(0)
    painter = QPainter(image)
    QSvgRenderer(svg.encode()).render(painter)
    painter.end()
    return np.array(image.constBits(), dtype=float).reshape(high, wide, 4)


def luminance(colours):
    """As WCAG defines it."""
    c = np.asarray(colours)[..., :3] / 255
    return np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4) @ (
        0.2126,
        0.7152,
        0.0722,
    )


def digest(pictures):
    return hashlib.sha256("".join(pictures).encode()).hexdigest()[:16]


def backdrops(seeds):
    return [art.backdrop(*args) for args in itertools.product(art.KINDS, seeds, art.HOURS)]


def test_a_stored_seed_keeps_its_picture():
    # Stories store only the seed. A released digest may not change.
    assert digest(art.portrait(seed) for seed in (*range(300), *SEEDS)) == "d1e3585a3033a065"
    assert digest(backdrops(SEEDS)) == "2b9817366af57a2d"


def test_pictures_are_small_and_use_only_what_every_renderer_draws():
    allowed = {
        "svg": {"viewBox"},
        "g": {"transform", "fill-rule", "stroke-linecap", "stroke-linejoin"},
        "path": {"d", "fill", "fill-opacity", "stroke", "stroke-width"},
    }
    for svg in (*map(art.portrait, range(100)), *backdrops([3])):
        assert len(svg) < 12_000
        for element in ElementTree.fromstring(svg).iter():
            assert set(element.attrib) <= allowed[element.tag.partition("}")[2]]


@pytest.mark.parametrize("first", [0, 123_456])
def test_thirty_neighbours_differ_even_when_small_and_without_their_grounds(qapp, first):
    assert len({art.face(first + i) for i in range(30)}) == 30
    faces = [pixels(art.portrait(first + i, ground=False), 40, 48) for i in range(30)]
    for a, b in itertools.combinations(faces, 2):
        assert (abs(a - b).max(axis=2) > 40).mean() > 0.15


def test_a_figure_comes_off_its_ground_unchanged(qapp):
    for seed in range(12):
        whole, alone = (pixels(art.portrait(seed, ground=g), 100, 120) for g in (True, False))
        solid = alone[..., 3] == 255
        assert 0.25 < solid.mean() < 0.75
        assert abs(whole - alone)[solid].max() <= 2
        assert bytes(whole[0, 0, :3].astype("uint8")) == bytes.fromhex(
            art.portrait_colour(seed)[1:]
        )


@pytest.mark.parametrize("kind", art.KINDS)
def test_a_backdrop_varies_fills_its_frame_and_is_dark_under_the_words(qapp, kind, request):
    cream = luminance(list(bytes.fromhex(art.PALETTE["paper"][1:])))
    seeds = range(60 if request.config.getoption("--thorough") else 3)
    drawn = {args: art.backdrop(kind, *args) for args in itertools.product(seeds, art.HOURS)}
    assert len(set(drawn.values())) == len(drawn)
    for args, svg in drawn.items():
        image = pixels(svg, 160, 90)
        assert image[..., 3].min() == 255, args
        for words in (image[:27, :72], image[68:]):
            assert (cream + 0.05) / (luminance(words).max() + 0.05) >= 4.5, args


@pytest.mark.parametrize(
    ("shape", "view"),
    [
        (16 / 9, "0 0 1600 900"),
        (0.7, "815 0 630 900"),
        (4 / 3, "400 0 1200 900"),
        (4, "0 230 1600 400"),
    ],
)
def test_another_shape_is_cropped_round_the_subject(shape, view):
    assert ElementTree.fromstring(art.backdrop("canal", 1, "dusk", shape)).get("viewBox") == view


@pytest.mark.parametrize(
    ("name", "whole"),
    [
        ("portrait:012", "portrait:12"),
        ("backdrop:hill-town:7:dusk", "backdrop:hill-town:7:dusk"),
        ("backdrop:limbo::night", "backdrop:limbo:5:night"),
        ("backdrop:canal:0", "backdrop:canal:0:day"),
        *((bad, "None") for bad in ("", "portrait:", "portrait:1:day", "backdrop:", "photo:ab")),
        *((f"backdrop:{bad}", "None") for bad in ("moon", "bar:x", "bar:1:noon", "bar:1:day:")),
    ],
)
def test_a_drawings_name_is_read_and_completed(name, whole):
    assert str(art.drawing(name, 5)) == whole
