"""Phones as private hands and pens. `room` and what it imports do without aiohttp."""
