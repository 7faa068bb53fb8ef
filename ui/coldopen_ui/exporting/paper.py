"""The paper that this desktop prints on."""

from PySide6.QtCore import QLocale

from coldopen.export.formats import usual_paper


def local_paper() -> str:
    return usual_paper(QLocale.territoryToCode(QLocale.system().territory()))
