"""Packs: the TOML files that a group may edit. `engine.packs` has the type that they hold."""
