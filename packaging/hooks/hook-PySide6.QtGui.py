"""Takes the place of PyInstaller's own hook, so that what unused plugins need is never fetched."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies  # type: ignore[import-untyped]

# By folder. Screen readers need no plugin: they are served by QtGui and the platform.
PLUGINS = {
    "platforms": ("xcb", "wayland", "windows", "cocoa", "offscreen"),
    "platforminputcontexts": ("compose", "ibus"),
    "platformthemes": ("xdgdesktopportal",),  # the desktop's file dialog, without GTK
    "imageformats": ("svg", "jpeg"),
    "iconengines": ("svg",),
    "wayland-shell-integration": ("xdg-shell",),
    "wayland-decoration-client": ("adwaita", "bradient"),
}

hiddenimports, everything, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in everything
    if any(word in Path(source).name for word in PLUGINS.get(Path(folder).name, ()))
]
