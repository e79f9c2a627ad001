"""Apply one file to its verb's induced entry."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from lexbuild.corrections import contents as said
from lexbuild.corrections.contents import Contents, Pattern, Place, folded
from lexbuild.corrections.notes import Kind, Notes
from lexbuild.corrections.revision import Revision, pattern_of
from lexbuild.corrections.senses import Sorter, Taught
from lexbuild.corrections.sentences import Sentences
from lexbuild.lexicon import StoredLexicon
from lexbuild.model.labelled import NONE
from lexbuild.model.notation import Argument, write_structure
from lexbuild.model.senses import Clue
from lexbuild.store import corrections, evidence, labelled, senses, structures, summaries
from lexbuild.store.connection import Store
from lexbuild.store.corrections import Chosen, Verdict
from lexbuild.store.verbs import Verb
from lexbuild.summary.counts import Counts
from lexbuild.summary.figures import summarise

# A corrected verb's structures are numbered apart from all that a build can give.
_FIRST_ID, _IDS_OF_A_VERB = 2**38, 2**16


class Correction:
    def __init__(
        self, store: Store, lexicon: StoredLexicon, verb: Verb, contents: Contents, notes: Notes
    ) -> None:
        self._store, self._verb, self._contents, self._notes = store, verb, contents, notes
        self._table, listing, self._ids = labelled.read(
            store, verb, _FIRST_ID + verb.id * _IDS_OF_A_VERB
        )
        labelled.read_vectors(store, verb, self._table)
        texts = evidence.sentences_of(store, verb)
        self._counts = Counts(self._table, lexicon.build.dependents)
        self._support = int(lexicon.options.get("min_support", ["3"])[0])
        self._sentences = Sentences(lexicon, lexicon[verb.lemma], self._table, texts, notes)
        self._revision, self._induced = (
            Revision(self._counts, listing, texts),
            senses.read(store, verb),
        )
        self._listed, self._verdicts = listing.structures, list[Verdict]()
        self._examples: dict[int, Sequence[str]] = {}
        """By the label of a structure or an expression, for all that the file mentions."""
        self._named: list[tuple[int, str, Place]] = []
        """The same labels, with what was typed and where."""

    def apply(self) -> None:
        contents, taught = self._contents, None
        for at, expression in enumerate(contents.expression):
            self._correct_expression(expression, ("expression", at, "text"))
        filed = dict(self._filed())
        if contents.sense:
            by_expression = np.array(
                [filed.get(n, NONE) for n in self._table.clauses["expression"]]
            )
            sorter = Sorter(self._table, self._induced, self._sentences, self._notes)
            taught = sorter.sort(contents, by_expression, list(self._fixed_words(filed)))
            self._revision.list_by_sense(self._support)
        for at, structure in enumerate(contents.structure):
            self._correct_structure(structure, ("structure", at))
        # Last, since a draft also has a block for the pattern that is joined to another.
        for at, structure in enumerate(contents.structure):
            self._join(structure, ("structure", at, "join"))
        for at, typed, place in self._named:
            if at in self._revision.shown() and not self._revision.clauses(at).any():
                self._unmatched(typed, place)
        self._revision.finish()
        for label, sense in filed.items():
            self._listed[label] = self._listed[label]._replace(sense=sense + 1)
        self._note_new()
        self._write(taught)

    def _unmatched(self, typed: str, place: Place) -> None:
        self._notes.add(Kind.UNMATCHED, f"No clause of the corpus has {typed!r}.", place)

    def _expression(self, typed: str, place: Place) -> int:
        """The one that is listed, or else a new one."""
        if (at := self._revision.expression(typed)) is None:
            at = self._revision.add_expression(" ".join(typed.split()))
        if at not in self._examples:
            self._examples[at] = ()
            self._named.append((at, typed, place))
        return at

    def _fixed_words(self, filed: Mapping[int, int]) -> Iterator[tuple[Clue, int]]:
        """By which new text follows an expression to its sense."""
        for at, sense in filed.items():
            fixed = [each for each in self._listed[at].arguments if not each.filler.isupper()]
            if len(fixed) == 1:
                yield Clue(*fixed[0]), sense

    def _correct_expression(self, given: said.Expression, place: Place) -> None:
        if not given.hide:
            at = self._expression(given.text, place)
            self._revision.change(at, expression=given.reword.strip(), definition=given.definition)
            self._examples[at] = given.examples
        elif (listed := self._revision.expression(given.text)) is not None:
            self._revision.hide(listed)
        else:
            self._notes.add(Kind.UNMATCHED, f"There is no {given.text!r} to hide.", place)

    def _filed(self) -> Iterator[tuple[int, int]]:
        """The label of each expression that a sense lists, with that sense."""
        given = {folded(each.text): each for each in self._contents.expression}
        for at, sense in enumerate(self._contents.sense):
            for typed in sense.expressions:
                own = given.get(folded(typed), said.Expression(typed))
                if not own.hide:
                    yield self._expression(own.reword or typed, ("sense", at, "expressions")), at

    def _correct_structure(self, given: said.Structure, place: Place) -> None:
        revision, pattern = self._revision, Pattern.parse(given.pattern)
        own, of_senses = revision.structures(pattern), revision.structures(pattern, of_senses=True)
        if given.wrong:
            self._verdicts.append(Verdict(pattern.written(), pattern.complement, None))
        if given.hide or given.wrong:
            for at in own + of_senses:
                revision.hide(at)
            if not (own or of_senses or given.wrong):
                message = f"There is no {given.pattern!r} to hide."
                self._notes.add(Kind.UNMATCHED, message, (*place, "pattern"))
            return

        is_added = not own or self._listed[own[0]].redundant
        own = own or [revision.add_structure(pattern)]
        self._named.append((own[0], given.pattern, (*place, "pattern")))
        for at in own:
            fillers = dict(self._listed[at].arguments)
            arguments = tuple(Argument(s, pattern.fillers.get(s) or fillers[s]) for s in fillers)
            revision.change(at, arguments=arguments, redundant=False)
            self._examples[at] = ()
        self._examples[own[0]] = given.examples
        for at in own[:1] + (of_senses if len(of_senses) == 1 else []):
            revision.change(
                at, reading=given.reading, phrase=given.phrase, definition=given.definition
            )
        if is_added:
            self._count_as(own[0], pattern)

    def _join(self, given: said.Structure, place: Place) -> None:
        pattern = Pattern.parse(given.pattern)
        for at in self._revision.structures(pattern)[:1]:
            for typed in given.join:
                other = Pattern.parse(typed)
                self._count_as(at, other)
                if other.selects(pattern) or not self._revision.join(at, other):
                    self._unmatched(typed, place)

    def _count_as(self, at: int, pattern: Pattern) -> None:
        """In new text too."""
        structure = write_structure(self._verb.lemma, self._listed[at].arguments)
        self._verdicts.append(Verdict(pattern.written(), pattern.complement, structure))

    def _note_new(self) -> None:
        for at in self._revision.shown():
            listed, size = self._listed[at], int(self._revision.clauses(at).sum())
            if at in self._examples:
                continue
            if listed.expression:
                self._notes.add(
                    Kind.NEW, f"The expression {listed.expression!r} has {size:,} uses."
                )
            elif listed.pattern and not (listed.sense or listed.redundant):
                written = write_structure(self._verb.lemma, listed.arguments)
                message = f"The pattern '{pattern_of(listed)}', {written}, has {size:,} uses."
                self._notes.add(Kind.NEW, message)

    def _write(self, taught: Taught | None) -> None:
        store, verb, ids = self._store, self._verb, self._ids
        summary = summarise(self._counts, self._revision.listing)
        corrections.delete(store, verb, ["structure_arguments", "structures"])
        if taught:
            classes = senses.classes(store, verb)
            corrections.delete(
                store, verb, ["senses", "sense_verbs", "sense_clues", "sense_classes"]
            )
        else:
            summary = replace(summary, senses=[])
        patterns = {(0, slots): id for slots, id in structures.pattern_ids(store, verb).items()}
        summaries.write_listed(store, summary, ids, patterns)
        labelled.write_labels(store, summary, ids)
        if taught:
            senses.write_model(store, verb, taught.model)
            for number, (given, keeps) in enumerate(
                zip(self._contents.sense, taught.keeps, strict=True), 1
            ):
                name = self._induced[keeps[0]].name if keeps else None
                plain = said.Sense(given.name and (name or ""), keep=given.keep)
                edited = given != plain or len(given.keep) != 1
                senses.write_own(store, verb, number, given.name or name, given.definition, edited)
                if keeps and keeps[0] in classes:
                    store.insert("sense_classes", [(verb.id, number, *classes[keeps[0]])])
        corrections.write_verdicts(store, verb, self._verdicts)
        corrections.write_chosen(store, verb, self._chosen())

    def _chosen(self) -> Iterator[Chosen]:
        owners: list[tuple[tuple[int | None, int | None, int | None], Sequence[str]]] = [
            ((number, None, None), sense.examples)
            for number, sense in enumerate(self._contents.sense, 1)
        ]
        for at in self._revision.shown():
            rank, is_expression = self._listed[at].rank, self._listed[at].expression
            owner = (None, None, rank) if is_expression else (None, rank, None)
            owners.append((owner, self._examples.get(at, ())))
        for (sense, structure, expression), examples in owners:
            for found in map(self._sentences.example, examples):
                clause = int(self._table.clauses["id"][found.rows[0]]) if found.rows else None
                yield Chosen(sense, structure, expression, clause, *found.marked)
