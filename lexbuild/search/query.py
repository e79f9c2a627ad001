"""What a query asks of a lexicon: which clauses, and of which verbs."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property

from lexbuild.clauses.clause import Complement
from lexbuild.errors import UnknownVerb
from lexbuild.lexicon import (
    ALL,
    Category,
    Concordance,
    Dependent,
    Selection,
    StoredLexicon,
    Verb,
    categorise,
)
from lexbuild.model.frames import Use
from lexbuild.model.notation import SLOT
from lexbuild.model.types import ANY, NEVER_THING, THING
from lexbuild.search.syntax import FLAGS, KEYS, SLOTS, Piece, Term, terms

_KINDS = {"PRONOUN": "pronoun", "NAME": "name"}


def _in(category: Category | None) -> Callable[[Use], bool]:
    return lambda use: categorise(use, particle=category is Category.PARTICLE) is category


CELLS: dict[str, Callable[[Use], bool]] = {
    **{category.value: _in(category) for category in Category},
    "with_that": lambda use: use.complement == Complement.THAT and CELLS["finite_clause"](use),
    "attributive": _in(None),
    "clauses": lambda use: not CELLS["attributive"](use),
}
"""The clauses that each column of the norms counts."""
_OF_FAMILY = ("particle", "attributive", "clauses")


class Query:
    """Raises `QueryError` for a mistake. A word that the corpus merely lacks gives a note."""

    def __init__(self, lexicon: StoredLexicon, text: str, selection: Selection = ALL) -> None:
        """The terms of `text` narrow `selection` further."""
        self.lexicon, self.text, self.selection = lexicon, text, selection
        self.notes: list[str] = []
        self._named: list[Verb] = []
        self._cell = ""
        self._tests: list[Callable[[Verb], bool]] = []
        found = list(terms(text))
        self._argument = None if any(t.name.text.lower() == "adjuncts" for t in found) else True
        for term in found:
            self._add(term)

    @cached_property
    def listed(self) -> list[Verb]:
        """The lexicon's verbs, read once."""
        return self.lexicon.verbs()

    def verbs(self, asked: Collection[Verb] | None = None) -> list[Verb]:
        """Those whose clauses count: of the ones asked for or named, or else of all listed ones.

        The norms count a phrasal verb under its base, unless it is asked for by name.
        """
        if asked is None and not self._named:
            return list(filter(self._admits, self.rivals()))
        own = list(filter(self._admits, self._named if asked is None else asked))
        if self._cell not in _OF_FAMILY:
            return own
        family = {kin: None for verb in own for kin in self.lexicon.catalogue.family(verb.lemma)}
        apart = self.by_name(asked) if self._cell == Category.PARTICLE else ()
        return [kin for kin in family if kin not in apart]

    def by_name(self, asked: Collection[Verb] | None = None) -> Collection[Verb]:
        """Those that are not counted under a base. With `category=particle`, `verb=give_up` is."""
        if asked is not None:
            return asked
        return [v for v in self._named if self._cell != Category.PARTICLE or " " not in v.lemma]

    def rivals(self) -> list[Verb]:
        """All that could show the construction, whatever verbs and classes were asked for."""
        if self._cell == Category.PARTICLE:
            return [verb for verb in self.listed if " " in verb.lemma]
        return [v for v in self.listed if " " not in v.lemma or self._cell in ("", *_OF_FAMILY)]

    def clauses(self, verbs: Collection[Verb] | None = None) -> Concordance:
        """Of these verbs, or else of all that the query admits."""
        return self.lexicon.clauses(self.selection, self.verbs(verbs))

    def counted(self, verbs: Collection[Verb]) -> Concordance:
        """Those that a ranking counts for these verbs, in which a phrasal verb stands alone."""
        among = set(self.verbs() if self._cell else filter(self._admits, verbs))
        return self.lexicon.clauses(self.selection, [verb for verb in verbs if verb in among])

    def _admits(self, verb: Verb) -> bool:
        return all(test(verb) for test in self._tests)

    def _add(self, term: Term) -> None:
        name = term.name.text.lower()
        if name in FLAGS and term.values:
            raise term.values[0].mistake(f"{name} takes no value.")
        if name in KEYS and not term.values:
            raise term.name.mistake(f"{name} needs a value: {name}=...")
        wanted = term.forbidden == (term.test == "!=")
        if name in ("voice", "active", "passive"):
            self._voice(self._one(term) if term.values else term.name, wanted)
        elif name in ("verb", "class"):
            self._verbs(term, wanted)
        elif name in ("category", "adjuncts") and not wanted:
            raise term.name.mistake(f"{name} cannot be forbidden.")
        elif name == "category":
            self._category(term)
        elif name != "adjuncts":
            self._slot(term)

    def _one(self, term: Term) -> Piece:
        if term.values[1:]:
            raise term.values[1].mistake(f"{term.name.text} takes one value.")
        return term.values[0]

    def _voice(self, value: Piece, wanted: bool) -> None:
        if value.text.lower() not in ("active", "passive"):
            raise value.unknown("voice", ("active", "passive"))
        passive = (value.text.lower() == "passive") == wanted
        if self.selection.passive not in (None, passive):
            raise value.mistake("No clause is both active and passive.")
        self.selection = replace(self.selection, passive=passive)

    def _category(self, term: Term) -> None:
        value = self._one(term)
        if self._cell or not self.lexicon.language.has_classes:
            raise value.mistake("A query takes one category of the norms, which are English.")
        if (cell := value.text.lower().replace("-", "_")) not in CELLS:
            raise value.unknown("category", CELLS)
        tests = list(filter(None, [CELLS[cell], self.selection.where]))
        self._cell = cell
        self.selection = replace(self.selection, where=lambda use: all(t(use) for t in tests))

    def _verbs(self, term: Term, wanted: bool) -> None:
        if term.name.text.lower() == "class":
            lemmas = {lemma for value in term.values for lemma in self._members(value)}
        else:
            named = list(dict.fromkeys(map(self._verb, term.values)))
            lemmas = {verb.lemma for verb in named}
            self._named = named if wanted else self._named
        self._tests.append(lambda verb: (verb.lemma in lemmas) == wanted)

    def _verb(self, value: Piece) -> Verb:
        try:
            return self.lexicon.verb(value.text.replace("_", " "))
        except UnknownVerb as error:
            raise value.mistake(str(error)) from None

    def _members(self, value: Piece) -> list[str]:
        catalogue = self.lexicon.catalogue
        labels = {
            name.lower(): name for name in (*catalogue.class_names(), *catalogue.class_sizes())
        }
        if value.text.lower() not in labels:
            raise value.unknown("class", labels.values())
        return [member.verb for member in catalogue.members(labels[value.text.lower()])]

    def _slot(self, term: Term) -> None:
        any_filler = Dependent(self._slot_name(term.name), argument=self._argument)
        filled = self._filled(any_filler, term.values)
        if term.forbidden and term.test == "!=":
            raise term.name.mistake("Give not or !=, but not both.")
        having = () if term.forbidden else (any_filler if term.test == "!=" else filled,)
        lacking = (filled,) if term.forbidden or term.test == "!=" else ()
        s = self.selection
        self.selection = s = replace(s, having=s.having + having, lacking=s.lacking + lacking)
        if any(d in s.lacking or replace(any_filler, slot=d.slot) in s.lacking for d in s.having):
            raise term.name.mistake("This slot is both required and forbidden.")

    def _slot_name(self, name: Piece) -> str:
        base, colon, marker = name.text.lower().partition(":")
        marker = self.lexicon.language.adposition(marker)
        slot, known = base + colon + marker, self.lexicon.catalogue.slots()
        # A case has a capital, and may be spelt as a preposition is: obl:Gen, obl:gen+Acc.
        if name.text in known and not name.text.islower():
            return name.text
        if any(each.startswith(f"{slot}+") for each in known):
            return f"{slot}+*"
        if slot in known or slot == "obl:*":
            return slot
        if found := next((each for each in known if each.lower() == slot), None):
            return found
        if not colon and f"obl:{base}" in known:
            raise name.mistake(f"There is no slot {name.text!r}. Did you mean obl:{base}?")
        if not SLOT.fullmatch(slot) or "*" in slot:
            start = name._replace(text=base, end=name.start + len(base)) if base else name
            raise (name if "*" in slot else start).unknown("slot or term", (*SLOTS, *KEYS, *FLAGS))
        self.notes.append(f"The corpus has no slot {slot}.")
        return slot

    def _filled(self, slot: Dependent, values: list[Piece]) -> Dependent:
        catalogue = self.lexicon.catalogue
        known, words, types, kinds = catalogue.types(), list[str](), [], []
        for value in values:
            if value.text == ANY:
                return slot
            if value.text == THING:
                types += [name for name in known if name not in NEVER_THING]
            elif value.text in known:
                types.append(value.text)
            elif value.text in _KINDS:
                kinds.append(_KINDS[value.text])
            elif value.text.isupper() and len(value.text) > 1:
                raise value.unknown("type", sorted({*known, *_KINDS}))
            else:
                lemmas = catalogue.lemmas(value.text, slot.slot in ("xcomp", "ccomp"))
                words += dict.fromkeys([*lemmas, value.text.lower()])  # A gerund goes by its form.
                if value.text.upper() in (*known, *_KINDS):
                    self.notes.append(f"{value.text} is a word; the type is {value.text.upper()}.")
                elif not lemmas:
                    self.notes.append(f"The corpus has no word {value.text!r} in any slot.")
        return replace(slot, words=(*words,), types=(*types,), kinds=(*kinds,))
