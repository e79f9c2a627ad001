"""Gather technical prose from Debian's documentation packages, as plain text.

python -m scripts.debian_prose FOLDER [--fragments]

With `--fragments`, it also keeps headings and paragraphs that are no whole sentence.
It needs `apt-get` and `dpkg-deb`, and installs nothing.
"""

import subprocess
import sys
import tempfile
from html.parser import HTMLParser
from pathlib import Path

PACKAGES = {
    "debian-handbook": "en-US/*.html",
    "debian-policy": "*.html",
    "developers-reference": "*.html",
    "gimp-help-en": "*.html",
    "git-doc": "*.html",
    "libreoffice-help-en-us": "*.html",
    "postgresql-doc-15": "*.html",
    "python-django-doc": "*.html",
    "python3.11-doc": "*.html",
}
"""Each with the pages that are in English."""

_MOST_WORDS = 450_000
_LEAST_WORDS = 8


class _Paragraphs(HTMLParser):
    def __init__(self, fragments: bool) -> None:
        super().__init__()
        self._fragments = fragments
        self.found: list[str] = []
        self._tag, self._parts = "", list[str]()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        heading = self._fragments and tag in ("h1", "h2", "h3")
        if tag == "p" or ("class", "para") in attrs or heading:
            self._tag, self._parts = tag, []

    def handle_data(self, data: str) -> None:
        self._parts.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._tag:
            self._tag, words = "", "".join(self._parts).replace("¶", "").split()
            whole = len(words) >= _LEAST_WORDS and words[-1].endswith(".")
            if whole or (self._fragments and len(words) > 1):
                self.found.append(" ".join(words))


def prose(package: str, fragments: bool) -> list[str]:
    """Its distinct paragraphs, thinned evenly so that no one manual outweighs the rest."""
    parser = _Paragraphs(fragments)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        subprocess.run(["dpkg-deb", "-x", *Path(folder).glob("*.deb"), folder], check=True)
        for page in sorted(Path(folder).rglob(PACKAGES[package])):
            if page.is_file():
                parser.feed(page.read_text(encoding="utf-8"))
    found = list(dict.fromkeys(parser.found))
    share = min(_MOST_WORDS / sum(len(paragraph.split()) for paragraph in found), 1)
    return [text for n, text in enumerate(found) if int((n + 1) * share) > int(n * share)]


def main(folder: Path, fragments: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for package in PACKAGES:
        text = "\n\n".join(prose(package, fragments)) + "\n"
        (folder / f"{package}.txt").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--fragments" in sys.argv[2:])
