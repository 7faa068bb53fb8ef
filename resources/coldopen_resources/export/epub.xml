{# The parts of an EPUB 3 file. #}
{% import "blocks.html" as looks with context %}
{% macro page(title) %}
<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="en" xml:lang="en">
<head><title>{{ title }}</title><link rel="stylesheet" href="book.css"/></head>
<body>
{{ caller() }}</body>
</html>
{% endmacro %}

{% macro chapter(blocks) %}
{% call page(book.cover.title) %}
{% for block in blocks %}{{ looks[block|kind](block) }}{% endfor %}
{% endcall %}
{% endmacro %}

{% macro navigation(groups) %}
{% call page("Contents") %}
<nav epub:type="toc" role="doc-toc"><h1>Contents</h1><ol>
{% for heading, under in groups %}
<li><a href="{{ link(heading.anchor) }}">{{ heading.text.strip() or "…" }}</a>
{% if under %}
<ol>{% for each in under %}<li><a href="{{ link(each.anchor) }}">{{ each.text.strip() or "…" }}</a></li>{% endfor %}</ol>
{% endif %}
</li>
{% endfor %}
</ol></nav>
{% endcall %}
{% endmacro %}

{% macro package(identifier, modified, files, chapters, cover) %}
<?xml version="1.0" encoding="utf-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id" xml:lang="en">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">{{ identifier }}</dc:identifier>
<dc:title>{{ book.cover.title }}</dc:title>
{% for author in book.authors %}
<dc:creator>{{ author }}</dc:creator>
{% endfor %}
<dc:language>en</dc:language>
<meta property="dcterms:modified">{{ modified }}</meta>
<meta name="cover" content="{{ cover }}"/>
</metadata>
<manifest>
<item id="navigation" href="navigation.xhtml" media-type="application/xhtml+xml" properties="nav"/>
{% for name, media in files.items() %}
<item id="{{ name }}" href="{{ name }}" media-type="{{ media }}"{% if name == cover %} properties="cover-image"{% endif %}/>
{% endfor %}
</manifest>
<spine>
{% for name in chapters %}
<itemref idref="{{ name }}"/>
{% endfor %}
</spine>
</package>
{% endmacro %}

{% macro container() %}
<?xml version="1.0" encoding="utf-8"?>
<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
{% endmacro %}
