"""Numbers and lists, in English."""

from collections.abc import Iterable


def count(number: int, one: str, many: str = "") -> str:
    """count(1, "chip") is "1 chip", and count(2, "die", "dice") is "2 dice"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def percent(chance: float) -> str:
    """Rounding never makes a thing look certain or impossible."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def rough_time(minutes: float) -> str:
    """To the nearest quarter of an hour."""
    hours, quarters = divmod(round(minutes / 15), 4)
    if not hours:
        return f"{quarters * 15} minutes"
    return f"{hours}{('', '¼', '½', '¾')[quarters]} hour" + "s" * (hours > 1 or quarters > 0)


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def sentence(phrase: str) -> str:
    """The phrase with a capital, and the rest left alone."""
    return phrase[:1].upper() + phrase[1:]
