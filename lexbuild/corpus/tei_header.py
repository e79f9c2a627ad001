"""What a TEI or BNC header says of a text and its speakers, under plain keys.

A text's date is that of its making, else of its first edition, its source or its publication.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from lexbuild.corpus.documents import YEAR
from lexbuild.corpus.elements import content

BNC_GENRES = {
    "ACPROSE": "academic",
    "NONAC": "non-academic",
    "OTHERPUB": "other published",
    "UNPUB": "unpublished",
    "CONVRSN": "conversation",
    "OTHERSP": "other spoken",
}
_AGES = "0-14,15-24,25-34,35-44,45-59,60+"
_BNC_TAXONOMIES = {
    "WRIASE": ("author_sex", "male,female,mixed"),
    "WRIAAG": ("author_age", _AGES),
    "WRIAUD": ("audience", "child,teenager,adult,any"),
    "WRIMED": ("medium", "book,periodical,other published,unpublished,to be spoken"),
    "WRIDOM": (
        "domain",
        "imaginative,natural science,applied science,social science,world affairs,commerce,arts,"
        "belief and thought,leisure",
    ),
    "SPOLOG": ("interaction", "monologue,dialogue"),
    "SPOREG": ("region", "south,midlands,north"),
    "ALLTIM": ("period", "1960-1974,1975-1984,1985-1993"),
}
_BNC_CODES = {
    "WRI": ("mode", "written"),
    "SPO": ("mode", "spoken"),
    **{
        f"{code}{number}": (key, value)
        for code, (key, values) in _BNC_TAXONOMIES.items()
        for number, value in enumerate(values.split(","), 1)
    },
}
_BNC_AGES = {f"Ag{number}": ages for number, ages in enumerate(_AGES.split(","))}

# For each key, the first of these paths that leads anywhere.
_PATHS = {
    "title": ["fileDesc/titleStmt/title[1]"],
    "author": ["fileDesc/titleStmt/author", "fileDesc/sourceDesc/*[1]//author"],
    "publisher": ["fileDesc/sourceDesc//publisher"],
}
# When the text was made, or else first printed, or else put into this form.
_DATES = [
    "profileDesc/creation//date",
    "profileDesc/creation",
    "profileDesc//setting//date",
    "fileDesc/sourceDesc//*[@type='firstEdition']//date",
    "fileDesc/sourceDesc//recording",
    "fileDesc/sourceDesc//date",
    "fileDesc/publicationStmt/date",
]
_VALUES = ("when", "date", "value", "from", "notBefore", "key")
_KEYS = {"author_gender": "author_sex", "pers_name": "name", "soc": "class"}


def header_fields(header: Element) -> dict[str, object]:
    fields: dict[str, list[str]] = defaultdict(list)
    for key, value in _pairs(header):
        fields[key] += [value] if value else []
    return {key: values for key, values in fields.items() if values}


def speakers(header: Element) -> dict[str, dict[str, object]]:
    """The fields of each person, by id."""
    people: dict[str, dict[str, object]] = {}
    for person in header.iter("person"):
        known = person.attrib | {child.tag: _value(child) for child in person}
        people[known.get("id") or known.get("n", "?")] = {
            f"speaker_{_key(key)}": _BNC_AGES.get(value, value) for key, value in known.items()
        }
    return people


def _pairs(header: Element) -> Iterator[tuple[str, str]]:
    for key, paths in _PATHS.items():
        found: list[Element] = next(filter(None, map(header.findall, paths)), [])
        yield from ((key, content(each)) for each in found)
    dates = (_value(found) for path in _DATES for found in header.iterfind(path))
    yield "date", next(filter(YEAR.search, dates), "")
    for author in header.iterfind("fileDesc/titleStmt/author"):
        yield "author_sex", author.get("sex", "")
    for language in header.iterfind("profileDesc/langUsage/language"):
        yield "language", language.get("ident") or content(language)
    for feature in header.iterfind("profileDesc/textDesc/*"):
        yield _key(feature.tag), _value(feature) or feature.get("type", "")
    for code in header.iterfind("profileDesc/textClass/classCode"):
        scheme = code.get("scheme", "")
        yield "subgenre" if scheme == "DLEE" else _scheme(code, "class"), content(code)
    for keywords in header.iterfind("profileDesc/textClass/keywords"):
        for term in keywords.iter("term"):
            yield _key(term.get("type", "")) or _scheme(keywords, "keywords"), content(term)
    for reference in header.iterfind("profileDesc/textClass/catRef"):
        for target in reference.get("target", "").split():
            yield _scheme(reference, "category"), target.rpartition("#")[2]
        yield from filter(None, map(_BNC_CODES.get, reference.get("targets", "").split()))


def _scheme(element: Element, usual: str) -> str:
    return "genre" if "genre" in element.get("scheme", "").lower() else usual


def _value(element: Element) -> str:
    return next(filter(None, map(element.get, _VALUES)), None) or content(element)


def _key(name: str) -> str:
    key = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
    return _KEYS.get(key, key)
