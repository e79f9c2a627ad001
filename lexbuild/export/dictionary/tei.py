"""Write a dictionary as TEI Lex-0. A pattern is a subsense, and an expression a nested entry."""

from xml.etree.ElementTree import Element

from lexbuild.export.dictionary.articles import Article, Dictionary, Meaning, Quotation, Usage
from lexbuild.export.dictionary.markup import add, fill, serialised

_NAMESPACE = "http://www.tei-c.org/ns/1.0"


def as_tei(dictionary: Dictionary) -> str:
    root = Element("TEI", xmlns=_NAMESPACE, type="lex-0")
    _header(add(root, "teiHeader"), dictionary)
    body = add(add(root, "text"), "body")
    for article in dictionary.articles:
        _article(body, article, dictionary.language)
    return serialised(root)


def _header(header: Element, dictionary: Dictionary) -> None:
    file = add(header, "fileDesc")
    add(add(file, "titleStmt"), "title", dictionary.title)
    publication = add(file, "publicationStmt")
    add(publication, "publisher")
    add(add(publication, "availability", status="unknown"), "p")
    add(add(file, "notesStmt"), "note", dictionary.note)
    languages = add(add(header, "profileDesc"), "langUsage")
    add(languages, "language", ident=dictionary.language, role="objectLanguage")


def _entry(parent: Element, id: str, headword: str, language: str, type: str) -> Element:
    entry = add(parent, "entry", **{"xml:id": id, "xml:lang": language, "type": type})
    add(add(entry, "form", type="lemma"), "orth", headword)
    return entry


def _article(body: Element, article: Article, language: str) -> None:
    entry = _entry(body, article.id, article.headword, language, "mainEntry")
    add(add(entry, "gramGrp"), "gram", "verb", type="pos", norm="VERB")
    _frequency(entry, "count", str(article.count))
    _frequency(entry, "perMillion", f"{article.per_million:.2f}")
    for sense in article.senses:
        _sense(entry, sense, language)
    _usages(entry, article, language)


def _sense(entry: Element, sense: Meaning, language: str) -> None:
    element = _new_sense(entry, sense.id, sense.edited)
    if sense.name:
        add(element, "usg", sense.name, type="hint")
    if sense.definition:
        add(element, "def", sense.definition)
    _frequency(element, "count", str(sense.count))
    _frequency(element, "share", f"{sense.share:.3f}")
    if sense.key:
        add(element, "note", sense.key, type="wordnet")
    if sense.words:
        group = add(element, "gramGrp")
        for word in sense.words:
            add(group, "gram", word, type="collocate")
    for example in sense.examples:
        _example(element, example)
    _usages(element, sense, language)


def _usages(parent: Element, owner: Article | Meaning, language: str) -> None:
    for pattern in owner.patterns:
        sense = _new_sense(parent, pattern.id, pattern.edited)
        add(add(sense, "gramGrp"), "gram", pattern.text, type="valency", norm=pattern.slots)
        _usage(sense, pattern)
    for expression in owner.expressions:
        entry = _entry(parent, expression.id, expression.text, language, "relatedEntry")
        _usage(_new_sense(entry, f"{expression.id}.s", expression.edited), expression)


def _new_sense(parent: Element, id: str, edited: bool) -> Element:
    sense = add(parent, "sense", **{"xml:id": id})
    if edited:
        add(sense, "note", "edited", type="origin")
    return sense


def _usage(sense: Element, usage: Usage) -> None:
    for definition in usage.definitions:
        add(sense, "def", definition)
    if usage.note:
        add(sense, "usg", usage.note, type="hint")
    _frequency(sense, "count", str(usage.count))
    for phrase in usage.phrases:
        add(add(sense, "cit", type="example", subtype="typical"), "quote", phrase)
    for example in usage.examples:
        _example(sense, example)


def _frequency(parent: Element, measure: str, value: str) -> None:
    add(parent, "usg", value, type="frequency", subtype=measure)


def _example(parent: Element, example: Quotation) -> None:
    citation = add(parent, "cit", type="example")
    fill(add(citation, "quote"), example, "ref", type="oRef")
    if example.file:
        source = add(citation, "bibl")
        add(source, "title", example.file)
        add(source, "citedRange", str(example.line), unit="line")
