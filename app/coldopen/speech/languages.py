"""The spoken languages that Whisper knows."""

from typing import Final

from coldopen.errors import InvalidInput

AUTO: Final = "auto"
"""Lets the recogniser guess, which often fails on the first few words."""

_NAMES = """
    af Afrikaans, sq Albanian, am Amharic, ar Arabic, hy Armenian, as Assamese, az Azerbaijani,
    ba Bashkir, eu Basque, be Belarusian, bn Bengali, bs Bosnian, br Breton, bg Bulgarian,
    my Burmese, ca Catalan, zh Chinese, hr Croatian, cs Czech, da Danish, nl Dutch, en English,
    et Estonian, fo Faroese, fi Finnish, fr French, gl Galician, ka Georgian, de German, el Greek,
    gu Gujarati, ht Haitian Creole, ha Hausa, haw Hawaiian, he Hebrew, hi Hindi, hu Hungarian,
    is Icelandic, id Indonesian, it Italian, ja Japanese, jw Javanese, kn Kannada, kk Kazakh,
    km Khmer, ko Korean, lo Lao, la Latin, lv Latvian, ln Lingala, lt Lithuanian, lb Luxembourgish,
    mk Macedonian, mg Malagasy, ms Malay, ml Malayalam, mt Maltese, mi Māori, mr Marathi,
    mn Mongolian, ne Nepali, no Norwegian, nn Norwegian Nynorsk, oc Occitan, ps Pashto, fa Persian,
    pl Polish, pt Portuguese, pa Punjabi, ro Romanian, ru Russian, sa Sanskrit, sr Serbian,
    sn Shona, sd Sindhi, si Sinhala, sk Slovak, sl Slovenian, so Somali, es Spanish, su Sundanese,
    sw Swahili, sv Swedish, tl Tagalog, tg Tajik, ta Tamil, tt Tatar, te Telugu, th Thai,
    bo Tibetan, tr Turkish, tk Turkmen, uk Ukrainian, ur Urdu, uz Uzbek, vi Vietnamese, cy Welsh,
    yi Yiddish, yo Yoruba
"""
LANGUAGES: Final = dict(entry.strip().split(" ", 1) for entry in _NAMES.split(","))
"""Each code, with its name in English, in the order of the names."""
_ORDER = """
    en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th ur
    hr bg lt la mi ml cy sk te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr pa si
    km sn yo so af oc ka be tg sd gu am yi lo uz fo ht ps tk nn mt sa lb my bo tl mg as tt haw ln
    ha ba jw su
"""
IN_WHISPERS_ORDER: Final = _ORDER.split()


def check_language(code: str) -> None:
    if code != AUTO and code not in LANGUAGES:
        raise InvalidInput(f"“{code}” is not a known language. Give a code such as en, fr or ja.")
