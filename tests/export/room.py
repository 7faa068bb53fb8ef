"""How much of a PDF's height is story and how much mechanics, by where Poppler finds its words."""

from xml.etree import ElementTree

from tests.export.readers import export, poppler

TOP, FOOT, A4 = 78, 775, 842
PAGE = A4 - TOP - 70
_NUMERAL = 15
"""A scene's number is taller than this, and its number in the contents is not."""


def words_by_page(pdf):
    """Each word between the page's head and its foot, with its top and bottom in points."""
    root = ElementTree.fromstring(poppler("pdftotext", "-bbox", "-", "-", pdf=pdf))
    for page in root.findall(".//{*}page"):
        words = ((word.text, float(word.get("yMin")), float(word.get("yMax"))) for word in page)
        yield [word for word in words if TOP - 10 < word[1] < FOOT]


def height_of_scenes(pdf):
    """From the first scene's number to the heading after the last, without the feet of pages."""
    height, begun = 0, False
    for words in words_by_page(pdf):
        starts = [top for text, top, foot in words if text == "01" and foot - top > _NUMERAL]
        ends = [top for text, top, _ in words if text in ("CLUES", "ENDING")]
        begun |= bool(starts)
        if begun:
            end = min(ends, default=A4)
            top = min(starts, default=TOP)
            height += max((foot for _, _, foot in words if foot < end), default=top) - top
            if ends:
                return height
    raise AssertionError("The PDF has no scenes, or no ending.")


def room(story):
    """In pages: what the mechanics add to the scenes, and the scenes without them."""
    whole, told = (height_of_scenes(export(story, ".pdf", story_only=only)) for only in (0, 1))
    return (whole - told) / PAGE, told / PAGE
