import io
import struct
import subprocess
import sys
import zlib
from importlib.util import find_spec
from random import Random

import pytest
from PIL import Image, ImageOps

from coldopen.errors import InvalidInput
from coldopen.pictures import photos
from tests.pictures.samples import HERE, QUARTERS, card, in_space, near, quarters_of, saved, tagged

KINDS = ["JPEG", "PNG", "WEBP"]
PAPER, INK = (244, 237, 220), (11, 17, 24)


def made(data, *how):
    return photos.read(data).made(*how)


def assert_bare(data):
    image = Image.open(io.BytesIO(data))
    assert (image.mode, [marker for marker, _ in image.applist]) == ("RGB", ["APP0"])
    assert b"Spy" not in data


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_it_comes_out_upright_and_with_no_tags(kind, orientation):
    data = saved(card(), kind, exif=tagged(orientation), comment="Spy", xmp=b"<Spy/>")
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    picture = made(data)
    assert (picture.width, picture.height) == upright.size
    assert near(quarters_of(picture.data), quarters_of(saved(upright, "PNG")))
    assert_bare(picture.data)


@pytest.mark.parametrize("name", ["sideways.heic", "ten-bits.heic"])
def test_heic_comes_out_upright_and_in_its_colours(name):
    if not find_spec("pi_heif") and (sys.platform != "linux" or sys.version_info >= (3, 15)):
        pytest.skip("there is no wheel for this system")
    picture = made(HERE / name)
    assert (picture.width, picture.height) == (96, 64)
    assert near(quarters_of(picture.data), QUARTERS)
    assert_bare(picture.data)


def test_a_system_with_no_heic_reader_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(InvalidInput, match="Save it as a JPEG"):
        made(HERE / "sideways.heic")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("space", ["DisplayP3", "AdobeRgb", "ProPhotoRgb"])
def test_a_profile_is_applied(kind, space):
    numbers, profile = in_space(space)
    assert not near(numbers, QUARTERS, 12)
    picture = made(saved(card(colours=numbers), kind, icc_profile=profile, lossless=True))
    assert near(quarters_of(picture.data), QUARTERS)
    assert_bare(picture.data)


def test_odd_channels_and_broken_tags_keep_their_colours():
    greys = [(level,) * 3 for level in (0, 70, 150, 255)]
    deep = card(colours=[grey[0] * 257 for grey in greys], mode="I;16")
    cases = [
        (saved(card().convert("CMYK")), QUARTERS),
        (saved(card().quantize(4), "PNG"), QUARTERS),
        (saved(card(), icc_profile=b"nonsense", exif=b"Exif\0\0nonsense"), QUARTERS),
        (saved(card(), progressive=True), QUARTERS),
        (saved(card(), "MPO", save_all=True, append_images=[card().rotate(180)]), QUARTERS),
        (saved(card(), "WEBP", save_all=True, append_images=[card().rotate(180)]), QUARTERS),
        (saved(deep, "PNG"), greys),
        (saved(card(colours=greys).convert("L"), icc_profile=in_space("SRgb")[1]), greys),
    ]
    assert [
        n for n, (data, want) in enumerate(cases) if not near(quarters_of(made(data).data), want)
    ] == []


def test_what_is_see_through_lies_on_paper_unless_it_is_white():
    def on(colour, mode="RGBA"):
        clear = (255, 0, 255, 0)
        image = card(colours=[(*colour, 255), clear, clear, clear], mode="RGBA")
        return quarters_of(made(saved(image.convert(mode), "PNG")).data)[:2]

    for mode in ("RGBA", "LA", "P"):
        assert near(on((0, 0, 0), mode), [(0, 0, 0), PAPER])
    assert near(on((255, 255, 255)), [(255, 255, 255), INK])


@pytest.mark.parametrize(
    ("size", "use", "wanted"),
    [
        ((4032, 3024), "handout", (2016, 1512)),
        ((2500, 1000), "handout", (2048, 819)),
        ((9000, 1), "handout", (2048, 1)),
        ((1, 1), "backdrop", (1, 1)),
        ((1200, 1600), "portrait", (800, 960)),
        ((640, 640), "backdrop", (640, 360)),
    ],
)
def test_it_is_scaled_down_and_never_up(size, use, wanted):
    picture = made(saved(Image.new("L", size, 90)), use)
    assert Image.open(io.BytesIO(picture.data)).size == picture[1:3] == wanted


@pytest.mark.parametrize("use", ["portrait", "backdrop"])
def test_a_tint_takes_garish_colours_to_the_palette_unless_it_is_declined(use):
    garish = [(255, 0, 255), (0, 255, 0), (0, 0, 0), (255, 255, 255)]
    data = saved(card((200, 200), garish), "PNG")
    assert near(quarters_of(made(data, use, False).data), garish)
    pink, _, black, white = quarters_of(made(data, use).data)
    assert max(pink) - min(pink) < 128
    assert near([black], [INK])
    assert white[0] > white[1] > white[2]


def test_what_is_not_a_picture_is_refused_by_name(tmp_path):
    whole = saved(Image.effect_noise((200, 200), 50))
    for data, why in [
        (b"", "not a JPEG"),
        (b"<svg/>", "not a JPEG"),
        (saved(card(), "TIFF", quality=None), "not a JPEG"),
        (whole[: len(whole) // 2], "cut short"),
    ]:
        (path := tmp_path / "a.jpg").write_bytes(data)
        with pytest.raises(InvalidInput, match=f"a.jpg is .*{why}"):
            made(path)
    for path, why in [(tmp_path, "a folder"), (tmp_path / "gone.png", "cannot be read")]:
        with pytest.raises(InvalidInput, match=why):
            made(path)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_spoilt_bytes_are_read_or_refused(thorough):
    chance = Random(1)
    whole = [saved(card(), kind, exif=tagged(6)) for kind in KINDS]
    outcomes = set()
    for _ in range(5000 if thorough else 120):
        data = bytearray(chance.choice([*whole, (HERE / "sideways.heic").read_bytes()]))
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            outcomes.add(made(bytes(data)).mime)
        except InvalidInput:
            outcomes.add("refused")
    assert outcomes == {"image/jpeg", "refused"}


def claiming(kind, side, **options):
    data = bytearray(saved(card(), kind, **options))
    if kind == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\x08\x00\x40\x00\x60") + 1, side, side)
    elif kind == "PNG":
        struct.pack_into(">II", data, 16, side, side)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    elif options.get("lossless"):
        struct.pack_into("<I", data, 21, (side - 1) * (1 + 2**14))
    elif options:
        data[24:30] = (side - 1).to_bytes(3, "little") * 2
    else:
        struct.pack_into("<HH", data, 26, side, side)
    return data


@pytest.mark.only_on("linux")
def test_one_past_the_limit_is_refused_in_little_memory(tmp_path):
    heic = bytearray((HERE / "ten-bits.heic").read_bytes())
    struct.pack_into(">II", heic, heic.index(b"ispe") + 8, 15_000, 15_000)
    large = [claiming("JPEG", 15_000), claiming("JPEG", 9000, progressive=True)]
    large += [claiming("PNG", 9000), claiming("PNG", 2**30), claiming("WEBP", 16_000)]
    large += [claiming("WEBP", 16_000, lossless=True), claiming("WEBP", 16_000, xmp=b"x")]
    large += [heic] * bool(find_spec("pi_heif"))
    for number, data in enumerate(large):
        (tmp_path / f"{number}.picture").write_bytes(data)
    with (tmp_path / "long.picture").open("wb") as file:
        file.write(saved(card()))
        file.truncate(100_000_001)
    script = """
import pathlib, resource, sys
from coldopen.pictures import photos
resource.setrlimit(resource.RLIMIT_DATA, (150_000_000,) * 2)
for path in pathlib.Path(sys.argv[1]).glob("*.picture"):
    try:
        photos.read(path)
    except ValueError as error:
        print(error)
"""
    run = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True)
    said = run.stdout.splitlines()
    assert len(said) == len(large) + 1, run.stderr
    assert [line for line in said if "limit" not in line] == []
