"""The request for a case file, on the server's thread."""

import asyncio
from urllib.parse import quote

from aiohttp import web

from coldopen.errors import ColdOpenError
from coldopen.faults import log_fault
from coldopen.remote.downloads import TYPES, Downloads
from coldopen.remote.responses import HEADERS, refusal

_HEADERS = HEADERS | {
    "Cache-Control": "no-store",
    # A browser that shows the page in place of saving it must not run it as one of ours.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
}


async def download(downloads: Downloads, path: str) -> web.Response:
    if not (making := downloads.making(path)):
        return refusal(404, "There is no such case file. Reload Cold Open’s page.")
    try:
        # Shielded, since other phones may be waiting for it when this one hangs up.
        stem, suffix, contents = await asyncio.shield(asyncio.wrap_future(making))
    except ColdOpenError:
        return refusal(409, "The case file is not ready. Is the story over, on the laptop?")
    except Exception as error:
        log_fault(error)
        return refusal(500, "The case file could not be made. The story itself is safe.")
    names = f"filename=\"case-file{suffix}\"; filename*=UTF-8''{quote(stem + suffix)}"
    headers = {"Content-Type": TYPES[suffix], "Content-Disposition": f"attachment; {names}"}
    return web.Response(body=contents, headers=_HEADERS | headers)
