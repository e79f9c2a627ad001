"""Choose a dictionary's format, and write it."""

from enum import StrEnum
from pathlib import Path

from lexbuild.errors import InputError
from lexbuild.export.dictionary import dmlex, tei
from lexbuild.export.dictionary.articles import Dictionary
from lexbuild.export.target import writing

_ENDINGS = {
    ".tei.xml": "tei",
    ".tei": "tei",
    ".json": "dmlex",
    ".xml": "dmlex",
    ".html": "html",
    ".htm": "html",
}


class DictionaryFormat(StrEnum):
    DMLEX = "dmlex"
    TEI = "tei"
    HTML = "html"

    @classmethod
    def of(cls, path: Path) -> "DictionaryFormat":
        for ending, format in _ENDINGS.items():
            if path.name.lower().endswith(ending):
                return cls(format)
        raise InputError(
            f"The name {path} shows no format. End it in .json, .xml, .tei.xml or .html, "
            "or give --format."
        )


def dictionary_text(
    dictionary: Dictionary, format: DictionaryFormat | str, *, xml: bool = False
) -> str:
    """DMLex is JSON, unless `xml` is given."""
    if format == DictionaryFormat.DMLEX:
        return dmlex.as_xml(dictionary) if xml else dmlex.as_json(dictionary)
    if format == DictionaryFormat.TEI:
        return tei.as_tei(dictionary)
    if format == DictionaryFormat.HTML:
        return _as_html(dictionary)
    raise InputError(f"A dictionary's format is dmlex, tei or html, not {format}.")


def save_dictionary(
    dictionary: Dictionary,
    path: str | Path,
    format: DictionaryFormat | str | None = None,
    *,
    replace: bool = False,
) -> None:
    """By default in the format that the name shows. DMLex is XML if the name ends in .xml."""
    path = Path(path)
    with writing(path, replace=replace, made_from=dictionary.source) as file:
        is_xml = path.suffix.lower() == ".xml"
        file.write(dictionary_text(dictionary, format or DictionaryFormat.of(path), xml=is_xml))


def _as_html(dictionary: Dictionary) -> str:
    from jinja2 import Environment, StrictUndefined  # The other exports start faster without it.

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    page = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    return environment.from_string(page).render(dictionary=dictionary)
