"""Write a dictionary as DMLex 1.0, in JSON or XML.

DMLex has no nesting. A pattern is a sense of its entry, an expression is an entry of its own, and
a relation ties each to its place. Frequencies, which have no field, are labels.
"""

import json
from collections import Counter, defaultdict
from typing import Any
from xml.etree.ElementTree import Element

from lexbuild.export.dictionary.articles import Article, Dictionary, Meaning, Quotation, Usage
from lexbuild.export.dictionary.markup import add, fill, serialised

Object = dict[str, Any]

_NAMESPACE = "http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"
_LABEL_TYPES = {
    "count": "Uses in the corpus",
    "perMillion": "Uses in a million words",
    "share": "Share of the verb's uses",
    "slots": "Argument slots, named as in Universal Dependencies",
    "note": "What most uses have",
    "wordnet": "Sense key in WordNet 3.0",
    "word": "A word that is typical of the sense",
    "origin": "edited: a person added or changed it. typical: a phrase made of frequent words",
}
# The type of each relation's first member, and of its second.
_RELATIONS = {
    "sensePattern": ("sense", "sense"),
    "senseExpression": ("sense", "entry"),
    "entryPattern": ("entry", "sense"),
    "entryExpression": ("entry", "entry"),
}
_ROLES = "whole", "part"

# In XML, each item of a list is an element of this name.
_ITEMS = {"entries": "entry", "partsOfSpeech": "partOfSpeech"}
_ELEMENTS = ("headword", "indicator", "text", "description")


def as_json(dictionary: Dictionary) -> str:
    return json.dumps(_Resource(dictionary).content, ensure_ascii=False, indent=2) + "\n"


def as_xml(dictionary: Dictionary) -> str:
    root = Element("lexicographicResource", xmlns=_NAMESPACE)
    _to_xml(root, _Resource(dictionary).content)
    return serialised(root)


def _to_xml(element: Element, content: Object) -> None:
    """The keys are already in the order that the XML schema demands."""
    for key, value in content.items():
        if key == "headwordMarkers":
            spans = tuple((marker["startIndex"], marker["endIndex"]) for marker in value)
            fill(element[0], Quotation(content["text"], spans, "", 0), "headwordMarker")
        elif isinstance(value, list):
            for item in value:
                child = add(element, _ITEMS.get(key, key.removesuffix("s")))
                _to_xml(child, {"tag": item} if isinstance(item, str) else item)
        elif key in _ELEMENTS:
            add(element, key, value)
        else:
            element.set(key, str(value))


def _object(**fields: Any) -> Object:
    return {key: value for key, value in fields.items() if value}


class _Resource:
    """It gathers the relations, labels and sources that its entries need."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._relations: list[Object] = []
        self._tags: dict[str, str] = {}
        self._sources: set[str] = set()
        entries = [entry for article in dictionary.articles for entry in self._entries(article)]
        _number_homographs(entries)
        self.content = _object(
            title=dictionary.title,
            langCode=dictionary.language,
            entries=entries,
            definitionTypeTags=[{"tag": "pattern", "description": "A pattern in plain words"}],
            labelTags=[{"tag": tag, "typeTag": type} for tag, type in sorted(self._tags.items())],
            labelTypeTags=[{"tag": tag, "description": d} for tag, d in _LABEL_TYPES.items()],
            partOfSpeechTags=[
                {"tag": "verb", "description": "A verb"},
                {"tag": "expression", "description": "An idiom or a strong collocation"},
            ],
            sourceIdentityTags=[
                {"tag": file, "description": dictionary.note} for file in sorted(self._sources)
            ],
            relations=self._relations,
            relationTypes=list(map(_relation_type, _RELATIONS)),
        )

    def _entries(self, article: Article) -> list[Object]:
        """The verb's, and then those of its expressions."""
        senses, expressions, names = [], [], Counter[str]()
        for sense in article.senses:
            names[sense.name] += 1
            senses.append(self._sense(sense, names[sense.name]))
            senses += [self._pattern(each, "sensePattern", sense.id) for each in sense.patterns]
            expressions += [
                self._expression(each, "senseExpression", sense.id) for each in sense.expressions
            ]
        senses += [self._pattern(each, "entryPattern", article.id) for each in article.patterns]
        expressions += [
            self._expression(each, "entryExpression", article.id) for each in article.expressions
        ]
        verb = _object(
            id=article.id,
            headword=article.headword,
            partsOfSpeech=["verb"],
            labels=self._labels(count=str(article.count), perMillion=f"{article.per_million:.2f}"),
            senses=senses,
        )
        return [verb, *expressions]

    def _sense(self, sense: Meaning, occurrence: int) -> Object:
        """No two senses of an entry may have the same indicator."""
        labels = self._labels(
            count=str(sense.count),
            share=f"{sense.share:.3f}",
            wordnet=sense.key,
            origin="edited" if sense.edited else "",
        )
        labels += [label for word in sense.words for label in self._labels(word=word)]
        repeated = sense.name and occurrence > 1
        return _object(
            id=sense.id,
            indicator=f"{sense.name} ({occurrence})" if repeated else sense.name,
            labels=labels,
            definitions=[{"text": sense.definition}] if sense.definition else [],
            examples=list(map(self._example, sense.examples)),
        )

    def _pattern(self, pattern: Usage, relation: str, owner: str) -> Object:
        self._relate(relation, owner, pattern.id)
        return self._usage(
            pattern, pattern.id, [{"definitionType": "pattern", "text": pattern.text}]
        )

    def _expression(self, expression: Usage, relation: str, owner: str) -> Object:
        self._relate(relation, owner, expression.id)
        return _object(
            id=expression.id,
            headword=expression.text,
            partsOfSpeech=["expression"],
            senses=[self._usage(expression, f"{expression.id}.s", [])],
        )

    def _usage(self, usage: Usage, id: str, reading: list[Object]) -> Object:
        quoted = {example.text for example in usage.examples}
        phrases = [
            {"text": phrase, "labels": self._labels(origin="typical")}
            for phrase in usage.phrases
            if phrase not in quoted
        ]
        origin = "edited" if usage.edited else ""
        return _object(
            id=id,
            labels=self._labels(
                slots=usage.slots, count=str(usage.count), note=usage.note, origin=origin
            ),
            definitions=reading + [{"text": d} for d in usage.definitions if d != usage.text],
            examples=[*phrases, *map(self._example, usage.examples)],
        )

    def _example(self, example: Quotation) -> Object:
        if example.file:
            self._sources.add(example.file)
        return _object(
            text=example.text,
            sourceIdentity=example.file,
            sourceElaboration=f"line {example.line}" if example.file else "",
            headwordMarkers=[{"startIndex": start, "endIndex": end} for start, end in example.verb],
        )

    def _labels(self, **values: str) -> list[str]:
        tags = {f"{type}={value}": type for type, value in values.items() if value}
        self._tags |= tags
        return list(tags)

    def _relate(self, type: str, *ids: str) -> None:
        members = [{"ref": id, "role": role} for id, role in zip(ids, _ROLES, strict=True)]
        self._relations.append({"type": type, "members": members})


def _relation_type(name: str) -> Object:
    members = [
        {"role": role, "type": type, "min": 1, "max": 1, "hint": hint}
        for role, type, hint in zip(_ROLES, _RELATIONS[name], ("navigate", "embed"), strict=True)
    ]
    return {"type": name, "scopeRestriction": "sameResource", "memberTypes": members}


def _number_homographs(entries: list[Object]) -> None:
    """Two verbs may list the same expression."""
    alike = defaultdict(list)
    for entry in entries:
        alike[entry["headword"], *entry["partsOfSpeech"]].append(entry)
    for group in alike.values():
        if len(group) > 1:
            for number, entry in enumerate(group, 1):
                entry["homographNumber"] = str(number)
