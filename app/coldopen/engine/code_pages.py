"""Guess the code page of text that is not Unicode.

A detector often mistakes a few Western words for something else. So Windows-1252 stands unless it
spells a word that no Western language could, and only then is the detector asked.
"""

import re
from typing import Final

WESTERN: Final = "cp1252"
CODE_PAGES: Final = {
    WESTERN: "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift-JIS)",
    "gb18030": "Simplified Chinese (GBK)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}

_SAMPLE = 20_000
# No code page uses these bytes for half of a letter.
_BETWEEN_WORDS = re.compile(rb"[\x00-\x2f\x3a-\x3f]+")
_PUNCTUATION = re.compile("[\xa0\xad‘’´“”«»–—…·•×]")
_WESTERN_ALPHABETS = (
    "àâæçéèêëîïôœùûüÿ",  # French
    "áàâãçéêíóôúüªº",  # Portuguese, whose õ is always in õe
    "áàçéèíìïîñóòúùüªº",  # Spanish, Catalan and Italian
    "äáàéèëíïóöúüß",  # German and Dutch
    "åäæéèêòóôöøü",  # Scandinavian
    "áæðéíóöøúýþ",  # Icelandic and Faroese
    "äåõöšüž",  # Finnish and Estonian
    "áéíóúýšž",  # Czech and Slovak names, as far as Windows-1252 can spell them
    "µ",
)
# What Slavic č, ć and ě turn into. A Western text has a few such words, as in “Ninh Bình”.
_SLAVIC = re.compile("[èæ][aeiou]|ì[a-z]")
_NO_PLAIN_LETTERS = re.compile(r"([^\x00-\x7f\xa0“«—…])(?!\1)[^\x00-\x7f\xa0”»—…]{3}")
_LETTER = "[A-Za-zÀ-ÖØ-öø-ž]"
_GARBLED = re.compile(
    rf"""
    {_LETTER} [‚„†‡ˆ‰‹›˜¡-©¬¯-±³¶¸¹¼-¿]+ {_LETTER}       # a sign inside a word
    | [‚†‡ˆ‰˜¢-©¬¯-±³¶¸¹¼-¾] [À-ž] | [À-ž–] [¤¦¨¬¯±¶¸]   # or beside an accented letter
    | [a-zà-ÿ] [À-ÖØ-ÞŒŠŽŸ] (?![a-z])                    # a stray capital
    | [A-Za-z] [\u0370-\u1dff\u3000-\uffff]{{1,3}} [a-z]  # two alphabets in one word
    """,
    re.VERBOSE,
)


def guess_code_page(raw: bytes) -> str | None:
    """One of CODE_PAGES that can decode it, if there is any."""
    # Keys and English would drown the few words that tell the code pages apart.
    words = dict.fromkeys(word for word in _BETWEEN_WORDS.split(raw) if not word.isascii())
    sample = b" ".join(words)[:_SAMPLE]
    western = _decodes(raw, WESTERN)
    if western and _could_be_western(_read(sample, WESTERN)):
        return WESTERN

    def garbled(code_page: str) -> bool:
        return len(_GARBLED.findall(_read(sample, code_page))) > sample.count(b" ") / 10

    able = [code_page for code_page in _likeliest(sample) if _decodes(raw, code_page)]
    return min(able + [WESTERN] * western, key=garbled, default=None)


def _likeliest(sample: bytes) -> list[str]:
    import chardet

    ranked = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=CODE_PAGES, compat_names=False
    )
    names = (str(found["encoding"]).replace("big5hkscs", "cp950") for found in ranked)
    return [name for name in names if name in CODE_PAGES]


def _could_be_western(text: str) -> bool:
    words = _PUNCTUATION.sub(" ", text.lower().replace("õe", "oe")).split()
    accents = ({c for c in word if c.isalpha() and not c.isascii()} for word in words)
    return (
        all(any(map(found.issubset, _WESTERN_ALPHABETS)) for found in accents)
        and len(_SLAVIC.findall(text)) < 3 + len(words) / 10
        and not (_NO_PLAIN_LETTERS.search(text) or _GARBLED.search(text))
    )


def _read(sample: bytes, code_page: str) -> str:
    return sample.decode(code_page, "ignore")  # a sample may end in the middle of a letter


def _decodes(raw: bytes, code_page: str) -> bool:
    try:
        raw.decode(code_page)
    except UnicodeDecodeError:
        return False
    return True
