"""Turn a file from a camera into a picture: upright, in sRGB, scaled down and with no tags.

Pillow lets other threads run while it decodes, so call this on a thread of its own.
"""

import io
import math
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import IO, cast

from PIL import (
    ExifTags,
    Image,
    ImageChops,
    ImageCms,
    ImageFile,
    ImageFilter,
    ImageOps,
    ImageStat,
    JpegImagePlugin,
    PngImagePlugin,
    WebPImagePlugin,
)

from coldopen.art import PALETTE
from coldopen.errors import InvalidInput
from coldopen.pictures import LARGEST_FILE, LARGEST_STORED, LONGEST_SIDE, Picture, Use

MOST_MEGAPIXELS = 210
"""For the kinds that phones' cameras write, at up to 200."""
MOST_MEGAPIXELS_WHOLE = 70
"""For PNG, WebP and progressive JPEG, which take several times the memory."""

_INK, _FELT, _GOLD, _PAPER = (PALETTE[name] for name in ("ink", "felt", "gold", "paper"))
_SHAPES = {"portrait": (800, 960), "backdrop": (2048, 1152)}
_TONES: dict[Use, dict[int, str]] = {
    # Skin of every shade falls among the browns, since gold or felt would make it look ill.
    "portrait": {
        0: _INK,
        20: "#122830",
        52: "#47372F",
        140: "#B37A4E",
        205: "#EAC48F",
        255: _PAPER,
    },
    # Darker, since words and portraits lie on it.
    "backdrop": {0: _INK, 95: _FELT, 170: "#5F7F78", 225: "#C9A55C", 255: _GOLD},
}
_COLOUR_KEPT = 0.25
_BAND = 128  # rows
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_TO_SRGB = {
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0982)),
}
"""From BT.2020 and Display P3 in linear light, by the numbers that HEIC gives them."""
_PQ, _HLG = 16, 18
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_one_at_a_time = threading.Lock()
"""So that a table of phones takes no more memory than one."""
_unpacking = threading.Lock()


class Photo:
    def __init__(self, image: Image.Image, *, crisp: bool) -> None:
        """`crisp` keeps colour at full resolution, for a screenshot's lettering."""
        self._image, self._crisp = image, crisp

    def made(self, use: Use = "handout", tinted: bool = True) -> Picture:
        """A handout is never cropped or tinted."""
        image = self._image
        if use != "handout":
            image = _cropped(image, _SHAPES[use])
            image = _tinted(image, use) if tinted else image
        out = io.BytesIO()
        image.save(out, "JPEG", quality=86, subsampling=0 if self._crisp else 2)
        return Picture(out.getvalue(), *image.size)


def read(source: Path | bytes) -> Photo:
    """Its kind is told from its bytes, whatever its name."""
    name = source.name if isinstance(source, Path) else "The picture"
    try:
        if isinstance(source, Path) and source.exists() and not source.is_file():
            raise InvalidInput(f"{name} is a folder or a device, not a picture.")
        file = source.open("rb") if isinstance(source, Path) else io.BytesIO(source)
    except OSError as error:
        raise InvalidInput(f"{name} cannot be read: {error.strerror}.") from None
    with file, _one_at_a_time:
        try:
            return _decode(_open(file, name))
        except InvalidInput:
            raise
        except MemoryError:
            raise InvalidInput(f"{name} needs more memory than is free.") from None
        except Exception:  # decoders raise a dozen kinds
            raise InvalidInput(f"{name} is damaged or cut short.") from None


def as_stored(data: bytes) -> Picture:
    """One that a pack or another story holds, which `made` should have made."""
    with suppress(Exception):
        width, height = JpegImagePlugin.JpegImageFile(io.BytesIO(data)).size
        if max(width, height) <= LONGEST_SIDE and len(data) <= LARGEST_STORED:
            return Picture(data, width, height)
    raise InvalidInput("One of its photos was not made by Cold Open.")


def pixels(picture: Picture) -> tuple[bytes, int, int]:
    """As RGBX. The latest are kept, so that another thread can get them ready for the display."""
    with _unpacking:
        return _pixels(picture.data)


@lru_cache(maxsize=1)
def _pixels(data: bytes) -> tuple[bytes, int, int]:
    with suppress(Exception):  # a story from elsewhere may hold anything
        image: Image.Image = JpegImagePlugin.JpegImageFile(io.BytesIO(as_stored(data).data))
        image = image if image.mode == "RGB" else image.convert("RGB")
        return image.tobytes("raw", "RGBX"), *image.size
    return bytes(4), 1, 1


def from_pixels(rgba: bytes, width: int, height: int, profile: bytes = b"") -> Photo:
    """As a clipboard holds them."""
    _check_size((width, height), MOST_MEGAPIXELS_WHOLE, "The picture")
    image = Image.frombuffer("RGBA", (width, height), rgba)
    image.info["icc_profile"] = profile
    return _decode(image)


def _open(file: IO[bytes], name: str) -> ImageFile.ImageFile:
    """Only its header is read. `Image.open` has a lower limit, which is the whole program's."""
    if file.seek(0, io.SEEK_END) > LARGEST_FILE:
        raise InvalidInput(f"{name} is over {LARGEST_FILE // 10**6} MB, which is the limit.")
    file.seek(0)
    start = file.read(30)
    file.seek(0)
    kind: Callable[[IO[bytes]], ImageFile.ImageFile]
    if start.startswith(b"\xff\xd8\xff"):
        kind = JpegImagePlugin.JpegImageFile
    elif start.startswith(b"\x89PNG"):
        kind = PngImagePlugin.PngImageFile
    elif start.startswith(b"RIFF") and start[8:12] == b"WEBP":
        _check_size(_webp_size(start), MOST_MEGAPIXELS_WHOLE, name)
        kind = WebPImagePlugin.WebPImageFile
    elif start[4:8] == b"ftyp" and start[8:12] in _HEIF_BRANDS:
        kind = _heif(name)
    else:
        raise InvalidInput(f"{name} is not a JPEG, PNG, WebP or HEIC picture.")
    image = kind(file)
    lean = image.format in ("JPEG", "HEIF") and not image.info.get("progressive")
    _check_size(image.size, MOST_MEGAPIXELS if lean else MOST_MEGAPIXELS_WHOLE, name)
    return image


def _webp_size(start: bytes) -> tuple[int, int]:
    """Pillow sets aside the memory for a WebP as it opens it."""
    at, bits, gap, less = {b"VP8X": (24, 24, 24, 1), b"VP8L": (21, 14, 14, 1)}.get(
        start[12:16], (26, 14, 16, 0)
    )
    both = int.from_bytes(start[at:], "little")
    return both % 2**bits + less, (both >> gap) % 2**bits + less


def _heif(name: str) -> Callable[[IO[bytes]], ImageFile.ImageFile]:
    try:
        from pi_heif import HeifImageFile
    except ImportError:
        why = "there is no HEIC reader for this system or this Python"
        raise InvalidInput(f"{name} cannot be read: {why}. Save it as a JPEG.") from None
    return cast(type[ImageFile.ImageFile], HeifImageFile)


def _check_size(size: tuple[int, int], most: int, name: str) -> None:
    if size[0] * size[1] > most * 10**6:
        large = f"{size[0]:,} × {size[1]:,} pixels"
        raise InvalidInput(f"{name} is {large}. The limit for its kind is {most} megapixels.")


def _decode(source: Image.Image) -> Photo:
    """It is scaled first, so that all else works on few pixels."""
    crisp = source.format not in ("JPEG", "HEIF")
    # A JPEG can be decoded at a half, a quarter or an eighth. Nearly enough saves scaling it again.
    source.draft(None, _within(source.size, LONGEST_SIDE * 15 // 16))
    source.load()
    image = _eight_bits(source)
    if (size := _within(image.size)) != image.size:
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=1.5)
    alpha = image.getchannel("A") if image.mode in ("RGBA", "LA") else None
    image = _in_srgb(image.convert(image.mode[:-1]) if alpha else image, source)
    if alpha:  # white lettering would vanish on paper
        light = ImageStat.Stat(image.convert("L"), alpha).mean[0] > 225
        image = Image.composite(
            image, Image.new("RGB", image.size, _INK if light else _PAPER), alpha
        )
    with suppress(Exception):  # garbled tags should not cost the picture
        image = image.transpose(_TURNS[source.getexif()[ExifTags.Base.Orientation]])
    image.info = {}
    return Photo(image, crisp=crisp)


def _within(size: tuple[int, int], side: int = LONGEST_SIDE) -> tuple[int, int]:
    scale = min(1, side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # converting alone would clip 16 bits of grey to white
        return image.point(lambda level: level / 257 + 0.5).convert("L")
    grey = image.mode in ("1", "L", "LA")
    mode = "CMYK" if image.mode == "CMYK" else "L" if grey else "RGB"
    mode += "A" * image.has_transparency_data
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: Image.Image, source: Image.Image) -> Image.Image:
    """A profile that is broken, or is for other channels, is passed over as browsers do."""
    if profile := source.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            transform = ImageCms.buildTransform(
                io.BytesIO(profile),
                ImageCms.createProfile("sRGB"),
                image.mode,
                "RGB",
                ImageCms.Intent.RELATIVE_COLORIMETRIC,
                ImageCms.Flags.BLACKPOINTCOMPENSATION,
            )
            return _in_bands(image, transform.apply)
    coded = source.info.get("nclx_profile") or {}
    if (primaries := coded.get("color_primaries")) in _TO_SRGB:
        return image.convert("RGB").filter(_table(primaries, coded["transfer_characteristics"]))
    return image.convert("RGB")


def _in_bands(image: Image.Image, convert: Callable[[Image.Image], Image.Image]) -> Image.Image:
    """On one core, a profile takes longer to apply than its JPEG takes to decode."""
    made = Image.new("RGB", image.size, None)

    def band(top: int) -> None:
        box = 0, top, image.width, min(top + _BAND, image.height)
        made.paste(convert(image.crop(box)), box)

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(band, range(0, image.height, _BAND)))
    return made


@cache
def _table(primaries: int, transfer: int) -> ImageFilter.Color3DLUT:
    """For a HEIC that names its colours and has no profile."""

    def light(signal: float) -> float:
        """White paper is 1. Only HDR goes higher."""
        if transfer == _PQ:
            root = math.pow(signal, 1 / 78.84375)
            return 49.3 * math.pow(max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 6.2774)
        if transfer == _HLG:
            high = (math.exp((signal - 0.55991) / 0.17883) + 0.28467) / 12
            return 3.77 * (signal**2 / 3 if signal <= 0.5 else high)
        return signal / 12.92 if signal <= 0.04045 else math.pow((signal + 0.055) / 1.055, 2.4)

    def signal(light: float) -> float:
        if transfer in (_PQ, _HLG) and light > 0.6:  # highlights are squeezed, not cut off
            light = 1 - 0.4 * math.exp((0.6 - light) / 0.4)
        return 12.92 * light if light <= 0.0031308 else 1.055 * math.pow(light, 1 / 2.4) - 0.055

    def convert(*colour: float) -> tuple[float, ...]:
        red, green, blue = map(light, colour)
        mixed = (r * red + g * green + b * blue for r, g, b in _TO_SRGB[primaries])
        return tuple(min(1.5, max(-0.2, signal(each))) for each in mixed)

    return ImageFilter.Color3DLUT.generate(33, convert)


def _cropped(image: Image.Image, shape: tuple[int, int]) -> Image.Image:
    """Never enlarged. Heads are nearer the top of a tall picture than its middle."""
    scale = min(1, image.width / shape[0], image.height / shape[1])
    size = max(1, round(shape[0] * scale)), max(1, round(shape[1] * scale))
    return ImageOps.fit(image, size, Image.Resampling.BICUBIC, centering=(0.5, 0.35))


def _tinted(image: Image.Image, use: Use) -> Image.Image:
    """Its greys take the palette's colours. A little of its own colour stays."""
    grey = image.convert("L")
    levelled = Image.blend(grey, ImageOps.autocontrast(grey, cutoff=1), 0.7)
    levelled.putpalette(_ramp(use))
    colour = ImageChops.subtract(image, grey.convert("RGB"), 1 / _COLOUR_KEPT, 128)
    return ImageChops.add(levelled.convert("RGB"), colour, offset=-128)


@cache
def _ramp(use: Use) -> bytes:
    stops = [(level, bytes.fromhex(colour[1:])) for level, colour in _TONES[use].items()]
    return bytes(
        round(dark + (light - dark) * (level - low) / (high - low))
        for (low, darker), (high, lighter) in pairwise(stops)
        for level in range(low + bool(low), high + 1)
        for dark, light in zip(darker, lighter, strict=True)
    )
