"""Pictures whose right reading is known: four flat quarters.

The HEIC files beside this are the same card. Run this file with pillow-heif installed to make them.
"""

import io
from pathlib import Path
from random import Random

from PIL import Image

from coldopen.pictures import photos

QUARTERS = [(200, 60, 50), (60, 160, 80), (50, 80, 190), (220, 200, 170)]
HERE = Path(__file__).parent


def card(size=(96, 64), colours=QUARTERS, mode="RGB"):
    image = Image.new(mode, (2, 2))
    image.putdata(colours)
    return image.resize(size, Image.Resampling.NEAREST)


def saved(image, kind="JPEG", **options):
    image.save(out := io.BytesIO(), kind, **{"quality": 95, **options})
    return out.getvalue()


def quarters_of(data):
    image = Image.open(io.BytesIO(data))
    points = [(x, y) for y in (1, 3) for x in (1, 3)]
    return [image.getpixel((x * image.width // 4, y * image.height // 4)) for x, y in points]


def near(found, wanted, within=5):
    pairs = (
        pair for colours in zip(found, wanted, strict=True) for pair in zip(*colours, strict=True)
    )
    return max(abs(a - b) for a, b in pairs) <= within


def noise(seed=1):
    """No two are alike, so a few of its bytes find it in a file."""
    image = Image.frombytes("RGB", (64, 48), Random(seed).randbytes(64 * 48 * 3))
    return photos.read(saved(image, "PNG")).made()


def holders(folder, picture):
    """SQLite breaks it across pages, so two runs of it are looked for."""
    runs = picture.data[1000:1024], picture.data[2000:2024]
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path for path in files if any(run in path.read_bytes() for run in runs)}


def in_space(space):
    """The card's colours as numbers in another space, and its profile, both by Qt."""
    from PySide6.QtGui import QColor, QColorSpace

    target = QColorSpace(getattr(QColorSpace.NamedColorSpace, space))
    change = QColorSpace(QColorSpace.NamedColorSpace.SRgb).transformationToColorSpace(target)
    return [change.map(QColor(*each)).getRgb()[:3] for each in QUARTERS], target.iccProfile().data()


def tagged(orientation=1):
    tags = Image.Exif()
    tags[0x0112], tags[0x010F] = orientation, "SpyPhone"
    tags.get_ifd(0x8825).update({1: "N", 2: (45.0, 26.0, 2.0), 28: b"Secret lair"})
    return tags


if __name__ == "__main__":
    import pillow_heif

    pillow_heif.register_heif_opener()
    wide, profile = in_space("DisplayP3")
    sideways = card(colours=wide).transpose(Image.Transpose.ROTATE_90)
    sideways.save(HERE / "sideways.heic", exif=tagged(6).tobytes(), icc_profile=profile, quality=90)
    deep = bytes(byte for level in card(colours=wide).tobytes() for byte in (level, level))
    pillow_heif.from_bytes("RGB;16", (96, 64), deep).save(
        HERE / "ten-bits.heic", quality=90, color_primaries=12, transfer_characteristics=13
    )
