"""python-docx uses lxml.etree alone, where the usual hook takes every part."""

hiddenimports = ["lxml.etree"]
