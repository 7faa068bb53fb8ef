"""What every answer of the server carries."""

from aiohttp import web

HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def refusal(status: int, why: str) -> web.Response:
    policy = {"Content-Security-Policy": "default-src 'none'"}
    return web.Response(status=status, text=why, headers=HEADERS | policy)
