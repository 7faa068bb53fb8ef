"""What the bundle runs."""

import gc
import os
import sys

if sys.argv[1:2] == ["--speech-job"]:  # see coldopen.speech.child
    from coldopen.speech import jobs

    gc.enable()
    jobs.main(sys.argv[2])

if sys.argv[1:2] == ["--typeset"]:
    from coldopen.export import typesetting

    typesetting.serve()
    sys.exit()

from PySide6.QtCore import QCoreApplication

from coldopen_ui.cli import main

# PyInstaller points these into the bundle, which would break a file manager or browser that the
# app starts. The loader has read its own already. Qt is told directly, since it misreads
# PyInstaller's qt.conf if the path has a comma or a quote.
QCoreApplication.addLibraryPath(os.environ.pop("QT_PLUGIN_PATH"))
for name in ("QML2_IMPORT_PATH", "LD_LIBRARY_PATH"):
    os.environ.pop(name, None)
if usual := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = usual
if sys.platform == "linux" and not any(map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))):
    os.environ["LC_CTYPE"] = "C.UTF-8"  # as Python does when it is not frozen

gc.freeze()
gc.enable()
sys.exit(main())
