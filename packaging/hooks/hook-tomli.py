"""Its compiled modules import their shared part, whose name is a hash, from C."""

from importlib import metadata

_names = (file.name.partition(".")[0] for file in metadata.files("tomli") or ())
hiddenimports = [name for name in _names if name.endswith("__mypyc")]
