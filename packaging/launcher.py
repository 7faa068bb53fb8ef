"""What the bundle runs."""

import os
import sys

from coldopen_ui.cli import main

# These point into the bundle, and would break a file manager or browser that the app starts.
# The loader has read its own already, and Qt finds its plugins through a built-in qt.conf.
for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "LD_LIBRARY_PATH"):
    os.environ.pop(name, None)
if usual := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = usual
if sys.platform == "linux" and not any(map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))):
    os.environ["LC_CTYPE"] = "C.UTF-8"  # as Python does when it is not frozen

sys.exit(main())
