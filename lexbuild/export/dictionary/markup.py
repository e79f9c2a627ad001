"""Build and write XML without changing the text within it."""

from xml.etree.ElementTree import Element, SubElement, tostring

from lexbuild.export.dictionary.articles import Quotation

# White space between the children of these would become part of their text.
_RUNNING_TEXT = ("text", "quote")


def add(parent: Element, name: str, text: str = "", /, **attributes: str) -> Element:
    child = SubElement(parent, name, attributes)
    child.text = text
    return child


def fill(element: Element, quotation: Quotation, marker: str, **attributes: str) -> None:
    """Give it the quotation's text, with each of the verb's words in an element `marker`."""
    for piece, is_verb in quotation.pieces():
        if is_verb:
            add(element, marker, piece, **attributes)
        elif len(element):
            element[-1].tail = piece
        else:
            element.text = piece


def serialised(root: Element) -> str:
    _indent(root, "\n")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _indent(element: Element, margin: str) -> None:
    # TEI's <text> is the whole dictionary, and not running text.
    if not len(element) or (element.tag in _RUNNING_TEXT and element[0].tag != "body"):
        return
    element.text = f"{margin}  "
    for child in element:
        _indent(child, f"{margin}  ")
        child.tail = f"{margin}  "
    element[-1].tail = margin
