"""The files of the phone’s page and the television’s. Nothing else can be fetched."""

from pathlib import Path

import coldopen_nacl
import font_source_sans_pro
import font_source_serif_pro

import coldopen_resources
from coldopen_resources.suits import suit_sheet

# The case file is read in a frame, which inherits this, and has its styles and pictures inside it.
POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; frame-src blob:; "
    "style-src 'self' 'unsafe-inline'; font-src 'self' data:; img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'; "
    "require-trusted-types-for 'script'"
)
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_FONTS = {
    "/sans.ttf": Path(font_source_sans_pro.font_directory, "SourceSansPro-Regular.ttf"),
    "/sans-bold.ttf": Path(font_source_sans_pro.font_directory, "SourceSansPro-Semibold.ttf"),
    "/serif.ttf": Path(font_source_serif_pro.font_directory, "SourceSerifPro-Regular.ttf"),
    "/serif-bold.ttf": Path(font_source_serif_pro.font_directory, "SourceSerifPro-Semibold.ttf"),
}


def page_files() -> dict[str, tuple[bytes, str]]:
    """Each path, with its content and type."""
    folder = coldopen_resources.FOLDER / "phone"
    files = {f"/{file.name}": file for file in folder.iterdir() if file.suffix in _TYPES}
    files |= {"/": folder / "index.html", **_FONTS}
    television = coldopen_resources.FOLDER / "television"
    files |= {f"/tv/{file.name}": file for file in television.iterdir() if file.suffix in _TYPES}
    files |= dict.fromkeys(("/tv", "/tv/", "/TV", "/Tv"), television / "index.html")
    files["/shared/link.js"] = coldopen_resources.FOLDER / "link" / "link.js"
    files["/shared/nacl.js"] = Path(coldopen_nacl.__file__).with_name("nacl-fast.min.js")
    served = {path: (file.read_bytes(), _TYPES[file.suffix]) for path, file in files.items()}
    page, kind = served["/"]
    page = page.replace(b"</body>", f"{suit_sheet()}{_court_sheet()}</body>".encode())
    served["/"] = served["/index.html"] = page, kind
    return served


def _court_sheet() -> str:
    """They come inside the page, since asking for a king’s own file would tell a listener."""
    figures = (
        coldopen_resources.read(f"art/{court}.svg").replace("<svg ", f'<svg id="court-{court}" ')
        for court in ("jack", "queen", "king")
    )
    return f'<svg display="none">{"".join(figures)}</svg>'
