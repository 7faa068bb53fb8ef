"""Numbers and lists, in English."""

from collections.abc import Iterable


def count(number: int, one: str, many: str = "") -> str:
    """count(1, "chip") is "1 chip", and count(2, "die", "dice") is "2 dice"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def percent(chance: float) -> str:
    """Rounding never makes a thing look certain or impossible."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def rough_time(minutes: float, least: float | None = None) -> str:
    """To the nearest quarter of an hour. With `least` it is a span, such as "1 to 2½ hours"."""
    (figure, unit), (start, its_unit) = _quarters(minutes), _quarters(least or minutes)
    since = "" if start == figure else f"{start}{'' if its_unit == unit else f' {its_unit}s'} to "
    return f"{since}{figure} {unit}{'' if figure == '1' else 's'}"


def _quarters(minutes: float) -> tuple[str, str]:
    hours, quarters = divmod(round(minutes / 15), 4)
    if not hours:
        return str(quarters * 15), "minute"
    return f"{hours}{('', '¼', '½', '¾')[quarters]}", "hour"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def sentence(phrase: str) -> str:
    """The phrase with a capital, and the rest left alone."""
    return phrase[:1].upper() + phrase[1:]
