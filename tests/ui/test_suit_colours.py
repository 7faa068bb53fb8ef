"""Every suit can be read on a card."""

import pytest

from coldopen.pieces.cards import Suit
from coldopen_ui.table.look import Ink, Look


def luminance(colour):
    """As WCAG 2 works it out."""
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF())
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722, 0), linear, strict=True))


@pytest.mark.parametrize("high_contrast", [False, True])
@pytest.mark.parametrize("suit", Suit)
def test_its_contrast_with_the_paper_is_that_of_text(suit, high_contrast):
    look = Look(high_contrast, four_colours=True)
    paper, ink = luminance(look.colour(Ink.PAPER)), luminance(look.suit(suit))
    assert (paper + 0.05) / (ink + 0.05) >= 4.5
