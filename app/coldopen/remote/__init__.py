"""Phones as private hands and pens. Only `server` and `link` import aiohttp."""
