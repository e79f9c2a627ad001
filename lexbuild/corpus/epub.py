"""E-books. They have no lines, so a position gives the number of a paragraph."""

import posixpath
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from lexbuild.corpus.archives import open_zip
from lexbuild.corpus.decoding import Text, open_stream, printable
from lexbuild.corpus.documents import DUBLIN_CORE
from lexbuild.corpus.elements import content, element, xml_events
from lexbuild.corpus.pages import page_words
from lexbuild.corpus.passage import Passage
from lexbuild.corpus.streams import reading
from lexbuild.corpus.words import Words, numbered_paragraphs
from lexbuild.errors import InputError


def epub_passages(text: Text, language: str) -> Iterator[Passage]:
    """The chapters in reading order, each as a web page is read."""
    with open_zip(text) as package, reading(text.name, "e-book"):
        book = _Book(package, text)
        path = book.tree("META-INF/container.xml").findall(".//rootfile")[0].attrib["full-path"]
        contents = book.tree(path)
        pages = {
            item.get("id"): posixpath.join(posixpath.dirname(path), unquote(item.attrib["href"]))
            for item in contents.iterfind("manifest/item")
            if "html" in item.get("media-type", "html")
        }
        spine = (reference.get("idref") for reference in contents.iterfind("spine/*"))
        chapters = [posixpath.normpath(pages[name]) for name in spine if name in pages]
        keys = DUBLIN_CORE | {"title": "title"}
        about = (each for each in contents.iterfind("metadata//*") if each.tag in keys)
        fields = [(keys[e.tag], content(e)) for e in about if e.get("event") != "modification"]
        yield from numbered_paragraphs(book.words(chapters), fields, language)


class _Book:
    def __init__(self, package: ZipFile, text: Text) -> None:
        self._package, self._name, self._left_out = package, text.name, text.left_out
        self._parts = {part.lower(): part for part in package.namelist()}

    def tree(self, path: str) -> Element:
        with self._open(path) as text:
            return element(xml_events(text))

    def words(self, chapters: list[str]) -> Words:
        if (rights := "meta-inf/encryption.xml") in self._parts:  # It may list only fonts.
            locked = self.tree(rights).iter("CipherReference")
            if any(unquote(part.get("URI", "")) in chapters for part in locked):
                raise InputError(
                    f"{self._name}: the e-book is encrypted (DRM), and cannot be read."
                )
        for path in dict.fromkeys(chapters):
            with self._open(path) as text:
                yield from page_words(replace(text, left_out=self._left_out))
                yield None

    def _open(self, path: str) -> AbstractContextManager[Text]:
        if not (part := self._parts.get(path.lower())):
            raise InputError(f"{self._name}: the e-book lacks its part {printable(path)}.")
        file, size = self._package.open(part), self._package.getinfo(part).file_size
        return open_stream(file, f"{self._name}/{printable(part)}", None, size)
