"""What a television is sent of each picture."""

from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter

from coldopen_ui.display.frames import QUALITY, SIZE, Frame


def colours(image):
    image = image.convertToFormat(QImage.Format.Format_RGB888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 3)


def as_one_jpeg(image):
    Image.fromarray(colours(image)).save(whole := BytesIO(), "JPEG", quality=QUALITY, subsampling=0)
    return decoded(whole.getvalue())


def decoded(jpeg):
    return colours(QImage.fromData(jpeg))


def plain(size=SIZE):
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(QColor("teal"))
    return image


def daubed(image, *area, colour=0xFF0000):
    image = image.copy()
    with QPainter(image) as painter:
        painter.fillRect(*area, QColor(colour))
    return image


def draw(canvas, patch):
    sheet = decoded(patch.jpeg)
    for x, y, to_x, to_y, wide, tall in patch.strips:
        canvas[to_y : to_y + tall, to_x : to_x + wide] = sheet[y : y + tall, x : x + wide]


def area_of(patch):
    return sum(wide * tall for *_, wide, tall in patch.strips)


def test_however_many_it_skips_the_patched_picture_equals_one_sent_whole(thorough):
    rng, frame = Random(1), Frame(plain())
    canvases = {every: (np.zeros((1080, 1920, 3), np.uint8), "") for every in (1, 3, 5)}
    for number in range(200 if thorough else 11):
        area = (rng.randrange(-200, 1900), rng.randrange(1080), *rng.choices(range(201, 1500), k=2))
        frame = Frame(daubed(frame.image, *area, colour=rng.getrandbits(24)), frame)
        wanted = as_one_jpeg(frame.image)
        for every, (canvas, seen) in canvases.items():
            if number % every == 0:
                draw(canvas, frame.patch(seen))
                canvases[every] = canvas, frame.id
                assert (canvas == wanted).all(), (number, every)


def test_one_pixel_costs_one_tile_and_no_change_is_no_picture():
    first = Frame(plain())
    second = Frame(daubed(first.image, 1919, 1079, 1, 1), first)
    assert second.patch(first.id).strips == [[0, 0, 1888, 1056, 32, 24]]
    assert second.patch(first.id) is second.patch(first.id)
    assert (second.is_new, Frame(second.image.copy(), second).is_new) == (True, False)


def test_one_that_names_no_earlier_picture_of_this_camera_gets_all_of_it():
    first = Frame(plain())
    second = Frame(daubed(first.image, 0, 0, 9, 9), first)
    reel = first.id.partition("-")[0]
    for seen in ("", "dark", Frame(plain()).id, *(f"{reel}-{n}" for n in ("", -1, 2, 99, "²"))):
        assert area_of(second.patch(seen)) == 1920 * 1080, seen


@pytest.mark.parametrize("size", [QSize(1919, 1080), QSize(1921, 1081)])
def test_a_window_that_scaling_has_put_out_by_a_pixel_is_still_sent(size):
    assert area_of(Frame(plain(size)).patch("")) == 1920 * 1080
