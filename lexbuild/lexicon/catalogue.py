"""A lexicon as a whole: its verbs in order, by class and by alternation."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from lexbuild.clauses.clause import Complement
from lexbuild.lexicon import lookup
from lexbuild.lexicon.concordance import Concordance, Selection
from lexbuild.store import (
    classes,
    evidence,
    matching,
    provenance,
    relations,
    structures,
    verbs,
    vocabulary,
)
from lexbuild.store.classes import Classifier, Member, Point
from lexbuild.store.connection import Store
from lexbuild.store.relations import AlternatingVerb, VariantRow
from lexbuild.store.subcorpus import Subcorpus
from lexbuild.store.verbs import Verb

if TYPE_CHECKING:
    from lexbuild.classes.table import FeatureTable


class Catalogue:
    """Its lists leave out the verbs that are probably tagging errors."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def verb_count(self) -> int:
        return verbs.total(self._store)

    def structure_count(self) -> int:
        return structures.total(self._store)

    @cached_property
    def has_bare_infinitives(self) -> bool:
        """A lexicon of format 1 does not tell "let it go" from "allow it to go"."""
        return structures.has_complement(self._store, Complement.BARE)

    def bases(self) -> list[str]:
        """The verbs without their particles, commonest first."""
        return verbs.bases(self._store)

    def family(self, lemma: str) -> list[Verb]:
        """The entry with this lemma, if there is one, and all that add a particle to it."""
        return verbs.family(self._store, lemma, doubtful=True)

    def slots(self) -> list[str]:
        return vocabulary.names(self._store, "slots")

    def slot_counts(self) -> dict[str, int]:
        """The fillers of each slot, over all verbs."""
        return matching.slot_counts(self._store)

    def types(self) -> list[str]:
        return vocabulary.names(self._store, "types")

    def common_slots(self, limit: int) -> list[str]:
        return matching.common_slots(self._store, limit)

    def types_in_use(self) -> list[str]:
        return matching.types_in_use(self._store)

    def lemmas(self, typed: str, as_verb: bool = False) -> list[str]:
        """The words in any slot that a spelling may mean: "arms" is *arms* and *arm*.

        It is taken for a verb's form if it is no noun's, or if it is wanted `as_verb`.
        """
        store, typed, language = self._store, typed.lower(), provenance.language(self._store)
        # A plural may be a lemma too, if only by a tagger's slip.
        meant = {typed, language.singular(typed), lookup.word(store, typed).lemma}
        if not language.has_dictionary:
            meant.update(evidence.lemmas_spelt(store, typed))
        if as_verb or not any(vocabulary.kinds(store, lemma) for lemma in meant):
            meant.update(verb.lemma for verb in verbs.with_form(store, typed))
            meant.add(language.lemma(typed, "VERB"))
        return [lemma for lemma in sorted(meant) if vocabulary.kinds(store, lemma)]

    def classifier(self) -> Classifier | None:
        return classes.classifier(self._store)

    def class_names(self) -> list[str]:
        """Those of the training table, in alphabetical order."""
        return classes.names(self._store)

    def class_sizes(self) -> dict[str, int]:
        """How many verbs have each label, largest first."""
        return classes.sizes(self._store)

    def members(self, label: str | None, limit: int | None = None, offset: int = 0) -> list[Member]:
        """The verbs that were given a label, or all verbs, commonest first."""
        return classes.members(self._store, label, limit, offset)

    def alternation_sizes(self) -> dict[str, int]:
        """How many verbs show each alternation, largest first."""
        sizes = {name: len(own) for name, own in sorted(self._alternating.items())}
        return dict(Counter(sizes).most_common())

    def alternating(
        self, name: str, limit: int | None = None, offset: int = 0
    ) -> list[AlternatingVerb]:
        """The verbs that show an alternation, by the count of their rarer variant."""
        return self._alternating.get(name, [])[offset:][:limit]

    @cached_property
    def _alternating(self) -> dict[str, list[AlternatingVerb]]:
        def clauses(verb: Verb, variant: VariantRow) -> int:
            if not isinstance(self._store, Subcorpus):
                return variant.clauses
            return Concordance(self._store, [verb], Selection(variant=variant.slots)).count()

        found = defaultdict(list)
        for name, verb, first, second in relations.alternating(self._store):
            if (one := clauses(verb, first)) and (other := clauses(verb, second)):
                found[name].append(AlternatingVerb(verb.lemma, one, other))
        for own in found.values():
            own.sort(key=lambda each: (-min(each.first_count, each.second_count), each.verb))
        return dict(found)

    def features(self) -> dict[str, str]:
        """The description of each."""
        return {feature.name: feature.description for feature in classes.definitions(self._store)}

    def points(self, features: Sequence[str], least_uses: int) -> list[Point]:
        """The commonest verbs, each with its values of these features."""
        return classes.points(self._store, features, least_uses)

    def feature_table(self) -> "FeatureTable":
        return classes.table(self._store)
