"""Hair and hats. The origin is between the eyes, and the skull is 140 wide with its top at -100."""

from typing import Literal, NamedTuple

from coldopen.art.paper import box, disc, ring, scallop, whole

Paint = Literal["hair", "shine", "stubble", "hat", "fold", "trim", "ink", "paper", "gold"]
Layer = tuple[Paint, str] | tuple[Paint, str, int]
"""A cut shape, or a line of some width."""


class Head(NamedTuple):
    grooming: Literal["beard", "lipstick", "either"]
    """What may go with it."""
    front: tuple[Layer, ...]
    back: tuple[Layer, ...] = ()
    ears: bool = True
    drape: tuple[Layer, ...] = ()
    """Over the clothes and under the face."""
    dark: bool = False
    """Too fine to read in a fair colour."""
    costume: bool = True
    """Whether a mask or an eye patch may go with it. Nobody's faith is a villain's costume."""


def _hair(*outlines: str) -> tuple[Layer, ...]:
    return tuple(("hair", outline) for outline in outlines)


_CROP = whole("M0-112C50-112 80-84 73-20L69 10L63 8L60-38Q54-46 52-66Q28-72 0-70")
_SWEPT = whole("M0-110C54-110 80-74 72-4L66-4Q60-58 0-74")
_PARTED = whole("M0-110C56-112 84-70 74 6L66 4Q56-44 24-56Q8-62 0-80")
_SIDE = "M-73 14C-92-70-50-114 2-112C60-114 90-66 73 14Q62-30 32-68Q0-26-60-18Z"
_FRINGE = whole("M0-114C56-114 84-76 78 10L64 10L60-36Q30-42 0-40")
_TEMPLES = (
    "M54-66Q82-58 76-14L69 12L62 8Q64-34 54-66ZM-54-66Q-82-58-76-14L-69 12L-62 8Q-64-34-54-66Z"
)
_BOB = whole("M0-118C70-118 98-60 98 20Q100 72 74 88L0 80")
_LONG = whole("M0-116C72-116 92-56 92 20Q94 100 108 170L0 170")
_CURLS = scallop(ring(0, -80, 64, 24, 12))
_SHEEN: Layer = ("shine", "M-56-68Q-44-94-16-100", 5)
_PLAIT = "".join(disc(72 + i * 2 + i % 2 * 5, 44 + i * 22, 17 - i, 17) for i in range(7))
_LOCS = "".join(
    f"M{s * 20}-98Q{s * (66 + i * 20)} {-96 - i * 6} {s * (62 + i * 17)} {130 - i * 22}"
    for i in range(3)
    for s in (1, -1)
)
_FEDORA: tuple[Layer, ...] = (
    ("hat", "M-72-64L-60-134Q-40-152 0-136Q40-152 60-134L72-64Z"),
    ("trim", "M-69-88Q0-78 69-88L73-62L-73-62Z"),
    ("fold", "M-120-52Q-80-76 0-66Q80-74 122-76Q100-38 10-38Q-70-36-120-52Z"),
)
_BERET: tuple[Layer, ...] = (
    ("hat", "M-68-50C-120-66-84-128 0-130C70-132 96-96 70-66Q0-80-68-50Z"),
    ("hat", "M4-128L8-142", 7),
    ("fold", "M-66-53Q0-82 68-68", 7),
)

HEADS = (
    # A side parting
    Head("beard", (
        ("hair", "M-69 10C-88-50-74-96-42-104C-10-132 70-122 76-66Q78-26 69 10L63 8L60-36L50-62"
                 "Q4-52-40-76Q-58-60-60-36L-63 8Z"),
        ("shine", "M-30-94Q14-110 54-88", 5))),
    # A bob with a fringe
    Head("lipstick", (*_hair(_FRINGE), _SHEEN), _hair(_BOB), ears=False),
    # An afro
    Head("either", _hair(_SWEPT), _hair(scallop(ring(0, -50, 112, 102, 22))), dark=True),
    Head("beard", (*_hair(_TEMPLES), *_FEDORA)),
    # A beehive
    Head("lipstick", (*_hair(_SIDE), ("trim", "M-56-92Q0-128 58-92", 11),
                      ("shine", "M-40-130Q-26-156 6-158", 5)), _hair(disc(0, -98, 72, 74))),
    # Bald on top
    Head("beard", _hair(_TEMPLES)),
    # A headscarf
    Head("lipstick", (
        ("trim", whole("M0-100Q56-96 68-30Q40-62 0-64")),
        ("hat", whole("M0-120C60-120 90-74 86 0L70 30Q72-64 0-84"))), ears=False, drape=(
        ("hat", whole("M0-118C70-118 92-50 88 20Q86 80 74 112Q112 150 96 168Q50 206 0 210")),
        ("fold", "M72 100Q20 160-70 128M84 144Q20 196-62 164", 5)), costume=False),
    # A quiff
    Head("beard", (
        ("hair", "M-68 28L-75-40Q-82-90-54-108C-30-150 50-152 76-122Q66-116 66-104Q82-80 75-40"
                 "L68 28L60 24L60-40L50-68Q0-58-50-68L-60-40L-60 24Z"),
        ("shine", "M-38-88Q-24-126 34-128M-10-84Q4-108 44-110", 4))),
    # Long and straight
    Head("lipstick", (*_hair(_PARTED), _SHEEN), _hair(_LONG), ears=False),
    # A peaked cap
    Head("either", (
        *_hair(_CROP), ("paper", whole("M0-144Q70-138 96-110L70-76L0-76")),
        ("hat", whole("M0-92L74-86L73-58L0-58")), ("gold", disc(0, -106, 12, 14)),
        ("ink", whole("M0-66L75-60Q56-32 0-32")), ("gold", "M-66-64Q0-74 66-64", 5))),
    # Locs
    Head("either", (*_hair(_PARTED), ("shine", "M8-96Q52-86 66-34M-8-96Q-52-86-66-34", 3)),
         (("hair", disc(0, 0, 84, 104)), ("hair", _LOCS, 16), ("gold", "M91 50h8M-72 84h-8", 7)),
         dark=True),
    # A flip, with a band
    Head("lipstick", (*_hair(_SIDE), ("trim", "M-72-44C-62-124 62-124 74-44", 12)), _hair(whole(
        "M0-130C70-130 96-70 90 10Q86 64 104 66Q116 64 120 48C134 110 70 112 0 96")), ears=False),
    # A flat top
    Head("beard", (("stubble", _CROP),
                   ("hair", whole("M0-126L60-122Q78-90 75-40L58-46L52-68L0-72")))),
    Head("lipstick", (*_hair(_SIDE), *_BERET), _hair(_BOB), ears=False),
    # A turban
    Head("beard", (
        ("trim", whole("M0-90L40-70L0-48")),
        ("fold", "M-73 8C-104-60-70-130 0-148L40-110Q-20-60-73 8Z"),
        ("hat", "M73 8C104-60 76-136 0-148Q-30-136-42-118Q30-56 73 8Z"),
        ("fold", "M-18-130Q50-88 80-30M14-136Q62-108 80-70", 4),
        ("hat", "M-80-34Q-62-70-30-96", 4)), costume=False),
    # A bun
    Head("lipstick", (*_hair(_PARTED), ("trim", "M-22-112Q0-118 22-112", 8), _SHEEN),
         _hair(disc(0, -132, 36, 32))),
    # Short curls
    Head("either", _hair(_CROP, _CURLS, scallop(ring(0, -92, 50, 28, 10)))),
    # A wide brim
    Head("lipstick", (
        *_hair(_PARTED), ("hat", whole("M0-142Q62-142 70-70L0-70")),
        ("trim", "M-66-100Q0-92 66-104L72-70L-72-70Z"),
        ("hat", "M-146-20Q-110-82 0-80Q110-92 146-58Q100-36 30-46Q-60-48-146-20Z")),
        (("fold", "M-146-20Q0-100 146-58Q120 10 0 10Q-100 16-146-20Z"),
         ("hair", disc(50, 54, 34)))),
    # A mop top
    Head("beard", (("hair", "M-70 22C-104-60-66-120 0-120C66-120 104-60 70 22L58-34L24-36L18-52"
                            "L12-36Q-30-34-58-40Z"), _SHEEN)),
    # A plait
    Head("lipstick", (*_hair(_SIDE), _SHEEN),
         drape=(("hair", _PLAIT), ("trim", "M76 190h16", 8))),
    # A boater
    Head("either", (*_hair(_CROP), ("hat", whole("M0-130L64-126L70-64L0-64")),
                    ("trim", whole("M0-94L67-94L70-64L0-64")), ("fold", disc(0, -60, 116, 14)))),
    # A pixie cut
    Head("lipstick", (("hair", "M-68 22C-94-60-62-118 4-116C66-118 92-60 68 22L58-30L44-60"
                               "Q30-40 6-36L14-54Q-14-32-44-34L-38-46L-58-28Z"), _SHEEN)),
    # Shaved
    Head("either", (("stubble", whole("M0-102C46-102 73-74 70-14L64-10L60-42L50-66L0-70")),)),
    # A head wrap
    Head("lipstick", (
        ("fold", "M-20-120Q-70-176-14-166L10-136Q50-184 72-146L40-110Z"),
        ("hat", whole("M0-136C70-140 100-84 71-10Q56-56 0-68")),
        ("trim", "M-72-46Q-40-96 44-122M72-46Q50-80 14-94M-72-84Q-50-112-10-124", 5)),
        costume=False),
    # A flat cap
    Head("beard", (*_hair(_CROP), ("hat", "M-74-44C-104-84-60-124 10-120Q100-112 88-66L72-48Z"),
                   ("fold", "M-62-52Q10-90 92-48Q30-28-62-52Z"))),
    # Long waves
    Head("lipstick", (*_hair(_SIDE), ("shine", "M14-92Q-20-56-58-46", 5)), _hair(whole(
        "M0-120C66-122 92-76 90-30C112 0 92 26 106 52C130 90 104 100 108 122Q96 156 0 140")),
        ears=False),
    # A widow's peak
    Head("beard", (("hair", whole("M0-114C52-114 82-84 73-20L69 10L63 8L60-40Q58-76 38-78"
                                  "Q14-76 0-56")), ("shine", "M-16-84L-20-104M16-84L20-104", 3))),
    # Puffs
    Head("lipstick", _hair(_SWEPT), (
        *_hair(*(scallop(ring(x, -100, 42, 42, 11)) for x in (-70, 70))),
        ("trim", "M40-100L68-70M-40-100L-68-70", 14)), dark=True),
    # A bowler
    Head("beard", (*_hair(_TEMPLES), ("hat", whole("M0-146Q72-144 71-60L0-60")),
                   ("trim", box(-70, -80, 140, 20)),
                   ("fold", "M-92-66Q-70-48 0-52Q70-48 92-66", 14))),
    # A pillbox hat
    Head("lipstick", (*_hair(_SIDE), ("hat", "M-44-102L-38-146Q14-158 62-130L56-88Q8-110-44-102Z"),
                      ("trim", disc(40, -112, 8))),
         _hair(whole("M0-112C70-112 92-60 94 0Q96 46 60 54L0 50"))),
    # Wild at the sides
    Head("beard", _hair(_TEMPLES),
         _hair(*(scallop(ring(x, -44, 30, 42, 9)) for x in (-68, 68)))),
    # Long curls
    Head("lipstick", _hair(_PARTED, _CURLS), _hair(scallop(ring(0, 2, 104, 120, 20))), ears=False),
    # A watch cap
    Head("either", (*_hair(_CROP), ("hat", whole("M0-136Q68-134 74-64L0-64")),
                    ("fold", whole("M0-86Q44-86 77-74L77-42Q44-54 0-54")),
                    ("hat", "".join(f"M{x}-76v14" for x in range(-54, 55, 18)), 4))),
    # A ponytail
    Head("lipstick", (*_hair(_FRINGE), ("trim", "M30-112L54-98", 10), _SHEEN),
         _hair("M24-104C50-166 124-140 116-56Q108 20 128 70C70 50 82-20 60-70Z")),
    # To the collar
    Head("beard", (*_hair(_PARTED), _SHEEN),
         _hair(whole("M0-116C70-116 90-60 86 10Q84 50 98 74Q70 96 0 84")), ears=False),
    # Braids close to the head
    Head("either", (("stubble", _SWEPT), ("hair", "M0-76V-106M22-72Q28-90 20-104M42-60Q52-82 38-98"
         "M58-40Q70-66 56-84M-22-72Q-28-90-20-104M-42-60Q-52-82-38-98M-58-40Q-70-66-56-84", 14)),
         (("hair", "M44 30L54 136M-44 30L-54 136M58 20L74 126M-58 20L-74 126", 13),), dark=True),
    Head("lipstick", (*_hair(_PARTED), *_FEDORA), _hair(_LONG), ears=False),
)  # fmt: skip
