"""Turn a lexicon's entries into a dictionary's articles, with ids that outlast a build.

A sense's structures with the same slots make one pattern. An expression that no sense lists, and an
edited pattern that no sense shows, follow the senses. In an id, a space is `-`, and any other
character but an ASCII letter or digit is its code point, as in `_e9_`.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from lexbuild.errors import InputError
from lexbuild.export.dictionary.articles import Article, Dictionary, Meaning, Quotation, Usage
from lexbuild.lexicon import ALL, Entry, Example, Selection, Sense, Structure
from lexbuild.library import Lexicon

_TITLE = "A dictionary of verbs"
_PHRASES = 3
_WORDS = 6
# The corpus's best example of a pattern may already stand under its sense.
_CANDIDATES = 2
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LANGUAGE = re.compile("[A-Za-z]{1,8}(-[A-Za-z0-9]{1,8})*")


def compile_dictionary(
    lexicon: Lexicon,
    verbs: Sequence[str] | None = None,
    *,
    definitions: bool = False,
    title: str | None = None,
) -> Dictionary:
    """The articles of `verbs`, or of those marked as done, in alphabetical order.

    `definitions` adds WordNet's to the senses that have none.
    """
    if isinstance(verbs, str):
        raise TypeError("This takes a list of verbs.")
    chosen = lexicon.done() if verbs is None else map(lexicon.verb, verbs)
    if not (lemmas := sorted({verb.lemma for verb in chosen}, key=_alphabetical)):
        raise InputError(
            "No verb is marked as done. Put `done = true` at the top of a verb's corrections and "
            "apply them, or choose verbs: lexbuild export dictionary --verbs buy,sell -o verbs.html"
        )
    words, files = lexicon.documents.words or lexicon.build.words, lexicon.documents.file_names
    articles = tuple(
        _Compiler(lexicon[lemma], files).article(words, definitions) for lemma in lemmas
    )
    part = f" ({', '.join(map(str, lexicon.where))})" if lexicon.where else ""
    note = f"Made with lexbuild from a corpus of {words:,} words{part}."
    if definitions:
        note += " Definitions may be from WordNet 3.0, © 2006 Princeton University."
    language = lexicon.build.language.replace("_", "-")
    language = language if _LANGUAGE.fullmatch(language) else "und"
    return Dictionary(_text(title).strip() or _TITLE, language, _text(note), articles, lexicon.file)


def _alphabetical(lemma: str) -> tuple[str, str]:
    """An accent counts only between words that are otherwise alike."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", lemma.casefold())), lemma


def _text(text: str | None) -> str:
    """What XML cannot hold is replaced one for one, so that offsets stay right."""
    return _NOT_TEXT.sub("\ufffd", (text or "").replace("\r", " "))


def _distinct(texts: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_text(text) for text in texts if text))


def _slug(name: str) -> str:
    """Different names give different slugs. They are ASCII, which every XML tool takes in an id."""
    return re.sub("[^A-Za-z0-9 ]", lambda found: f"_{ord(found[0]):x}_", name).replace(" ", "-")


def _slots(structure: Structure) -> str:
    return " ".join(argument.slot for argument in structure.arguments)


def _content(usages: Iterable[Usage]) -> set[str]:
    return {text for u in usages for text in (*u.definitions, *(e.text for e in u.examples))}


class _Compiler:
    """Of one article. It remembers the ids and the sentences that it has used."""

    def __init__(self, entry: Entry, files: Mapping[str, str]) -> None:
        self._entry, self._files = entry, files
        self._id = f"v.{_slug(entry.lemma)}"
        self._ids: Counter[str] = Counter()
        self._quoted: set[str] = set()

    def article(self, words: int, definitions: bool) -> Article:
        entry = self._entry
        structures = entry.structures(None, _CANDIDATES, redundant=True)
        expressions = entry.expressions(None, _CANDIDATES)
        if found := entry.senses(_CANDIDATES, definitions):
            senses = tuple(map(self._meaning, found))
            filed = {each.expression for sense in found for each in sense.expressions}
            patterns = self._verbs_own(structures, senses)
            loose = self._expressions(e for e in expressions if e.expression not in filed)
        else:
            senses, patterns, loose = (self._only_meaning(structures, expressions),), (), ()
        rate = 1e6 * entry.count / max(words, 1)
        return Article(self._id, _text(entry.lemma), entry.count, rate, senses, patterns, loose)

    def _meaning(self, sense: Sense) -> Meaning:
        # A person's name for a sense is in their file. An induced name may belong to several keys.
        own = sense.name if sense.edited else None
        id = self._new_id(f"{self._id}.s", own or sense.key or sense.name or _typical(sense))
        return Meaning(
            id,
            _text(sense.name),
            _text(sense.definition),
            _text(sense.key),
            sense.count,
            sense.share,
            _distinct(sense.words)[:_WORDS],
            self._quote(sense.examples),
            self._patterns(id, sense.structures, sense.sense),
            self._expressions(sense.expressions),
            sense.edited,
        )

    def _only_meaning(self, structures: list[Structure], expressions: list[Structure]) -> Meaning:
        id, count = f"{self._id}.s", self._entry.count
        examples = self._quote(self._entry.chosen(ALL))
        patterns = self._patterns(id, (s for s in structures if s.edited or not s.redundant))
        listed = self._expressions(expressions)
        if not self._quoted:
            examples = self._quote(self._entry.concordance(ALL).examples(1))
        return Meaning(id, "", "", "", count, 1.0, (), examples, patterns, listed, False)

    def _verbs_own(
        self, structures: list[Structure], senses: Sequence[Meaning]
    ) -> tuple[Usage, ...]:
        """The patterns that a person edited, unless the senses show all that they wrote."""
        listed = [pattern for sense in senses for pattern in sense.patterns]
        edited = [s for s in structures if s.edited or self._entry.chosen(Selection(s.rank))]
        kept = []
        for own in self._patterns(self._id, edited):
            same = [pattern for pattern in listed if pattern.slots == own.slots]
            written = set(own.definitions)
            for structure in edited:
                if _text(_slots(structure)) == own.slots:
                    written |= {
                        _text(e.text) for e in self._entry.chosen(Selection(structure.rank))
                    }
            if not same or not written <= _content(same):
                kept.append(own)
        return tuple(kept)

    def _patterns(
        self, owner: str, structures: Iterable[Structure], sense: int | None = None
    ) -> tuple[Usage, ...]:
        """Structures with the same slots make one, since their types change between builds."""
        groups = defaultdict(list)
        for structure in structures:
            groups[_slots(structure)].append(structure)
        return tuple(
            self._usage(
                self._new_id(f"{owner}.p", slots.replace(":", " ")),
                group,
                [Selection(structure=each.rank, sense=sense) for each in group],
            )
            for slots, group in groups.items()
        )

    def _expressions(self, expressions: Iterable[Structure]) -> tuple[Usage, ...]:
        groups = defaultdict(list)
        for each in expressions:
            groups[each.expression or each.structure].append(each)
        found = []
        for text, group in groups.items():
            selections = [Selection(expression=each.rank) for each in group]
            usage = self._usage(self._new_id(f"{self._id}.e", text), group, selections)
            found.append(replace(usage, text=_text(text), phrases=()))
        return tuple(found)

    def _usage(self, id: str, group: list[Structure], selections: list[Selection]) -> Usage:
        """It has every example that a person chose, or else one that the article lacks so far."""
        first = next((each for each in group if each.edited), group[0])
        chosen = [example for selection in selections for example in self._entry.chosen(selection)]
        fresh = [e for each in group for e in each.examples if e.text not in self._quoted]
        text = _text(first.reading or first.structure)
        phrases = _distinct(each.phrase for each in group)
        return Usage(
            id,
            text,
            _text(_slots(first)),
            sum(each.support for each in group),
            _text(first.note) if all(each.note == first.note for each in group) else "",
            _distinct(each.definition for each in group),
            tuple(phrase for phrase in phrases if phrase != text)[:_PHRASES],
            self._quote(chosen or fresh[:1]),
            first.edited,
        )

    def _quote(self, examples: Iterable[Example]) -> tuple[Quotation, ...]:
        found: dict[str, Quotation] = {}
        for example in examples:
            self._quoted.add(example.text)
            verb = sorted({(mark.start, mark.end) for mark in example.marks if not mark.slot})
            text, file = _text(example.text), _text(self._files.get(example.file, example.file))
            found.setdefault(text, Quotation(text, tuple(verb), file, example.line))
        return tuple(found.values())

    def _new_id(self, prefix: str, name: str) -> str:
        id = f"{prefix}.{_slug(name) or '_'}"
        self._ids[id] += 1
        return id if self._ids[id] == 1 else f"{id}.{self._ids[id]}"


def _typical(sense: Sense) -> str:
    """All that tells apart a sense with no name and no key."""
    return f"({next(iter(sense.words), '')})"
