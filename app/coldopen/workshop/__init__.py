"""Packs outside any story: the ones that a group has, and writing them."""
