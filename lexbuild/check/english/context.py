"""Ask an English sentence, whose word order says much, whether a clause is plain."""

from lexbuild.check.context import DETERMINERS, QUOTES, Context, is_measure
from lexbuild.check.english.inflection import made_active, made_passive
from lexbuild.check.observation import Edit
from lexbuild.clauses.clause import Complement, Construction, Dependent, Place, Word, preposition
from lexbuild.clauses.tree import SUBJECTS
from lexbuild.english import grammar
from lexbuild.english.nouns import PERSONAL_PRONOUNS, is_noun
from lexbuild.lexicon.analysis import Role
from lexbuild.model.background import AFTER_HOST
from lexbuild.model.frames import PASSIVE, QUOTATION
from lexbuild.model.types import ANIMATE, NOT_NOMINAL, TEMPORAL
from lexbuild.tokens import ROOT

_OBJECT_PRONOUNS = {*PERSONAL_PRONOUNS, "it", "them"}
_EXTRACTORS = grammar.QUESTION_WORDS | grammar.GAP_MARKERS | QUOTES
_REFLEXIVE = ("self", "selves")
# The rates from which a verb counts as being of each sort.
_OFTEN_PASSIVE = 0.1
_QUOTING = 0.03


class EnglishContext(Context):
    @property
    def plainly_bare(self) -> bool:
        """It has no object, and none can have been lost or left to be understood."""
        # What "She asked." reports may be the sentence before it.
        quoting = self.frames.evidence(QUOTATION).rate >= _QUOTING
        # "the settings to use", and "the module can override with a flag"
        own_subject = self.tree.child(self.at, SUBJECTS) is not None
        misread = self.may_be_misread and not self.ends_at(self.after)
        return (
            own_subject
            and self.plain_statement
            and self.nothing_follows
            and not (quoting or misread)
        )

    @property
    def nothing_follows(self) -> bool:
        """What comes after the verb cannot be an object that the parser has lost."""
        if self.ends_at(self.after):
            return True
        first = (role for role in self.roles if self.follows_verb(role.dependent.token))
        if not any(role.dependent.slot.startswith("obl:") for role in first):
            return False
        if self.role("obl:by"):  # "the energy absorbed by the sea" is a passive.
            return False
        # "added to the list a new name", "said in May that ...", "took up to a week"
        rest = (self.tokens[i] for i in self.tree.children[self.at] if i > self.at)
        plain = all(t.relation in ("obl", "punct", "compound:prt") for t in rest)
        later = self.tokens[self.after :]
        return plain and not any(
            t.upos in ("NUM", "VERB", "AUX") or t.form in QUOTES for t in later
        )

    @property
    def plain_statement(self) -> bool:
        """It must spell out its arguments, as a question, an order or a short answer need not."""
        tokens, subject = self.tokens, self.role("subj")
        if subject is None or self.may_have_gap or any(token.form == "?" for token in tokens):
            return False
        if self.verb in ("do", "have"):  # "Yes, I have."
            return False
        return not self.may_be_passive

    @property
    def may_be_passive(self) -> bool:
        """As in "Passport needed." and "Two were sunk and a third destroyed."."""
        tokens, subject = self.tokens, self.role("subj")
        helped = self.tree.child(self.at, ("aux", "mark")) is not None
        if helped or self.clause.tag not in ("VBD", "VBN"):
            return False
        if subject is None or self.role("obl:by"):
            return True
        index = subject.dependent.token
        if tokens[index].upos == "PRON":
            return False
        found = subject.dependent
        if self.entry.fillers.together("obj", Word(found.lemma, found.kind)):  # "Rights reserved."
            return True
        full = tokens[index].upos == "PROPN" or self._determined(index)
        return not (full and tokens[self.at].head == ROOT)

    def follows_verb(self, index: int) -> bool:
        return self.tree.left_edge(index) == self.after

    @property
    def surely_a_verb(self) -> bool:
        """Something before it says so: a subject, an auxiliary or "to"."""
        if self.clause.construction is Construction.INFINITIVE:
            return self.tree.child(self.at, ("mark",)) is not None
        helper = self.tree.child(self.at, (*SUBJECTS, "aux", "aux:pass"))
        adjective = self.tree.child(self.at, ("cop",)) is not None  # "she is shocked"
        return helper is not None and helper < self.at and not adjective

    def plain_object(self, role: Role) -> bool:
        """A full noun phrase straight after the verb, and no measure: not "slept two hours"."""
        index = role.dependent.token
        if not (self.follows_verb(index) and self.true_object(role)):
            return False
        modified = self.tokens[index].upos == "NOUN" and index > self.after
        return self.tokens[index].upos in ("PROPN", "PRON") or modified or self._determined(index)

    def may_be_predicate(self, role: Role) -> bool:
        """An indefinite can describe the subject: "He died a hero", "They seem good plans"."""
        index = role.dependent.token
        determiner = self.tree.child(index, DETERMINERS)
        indefinite = determiner is None or self.word(determiner) in ("a", "an", "no")
        return indefinite and self.tokens[index].upos == "NOUN"

    def plain_noun(self, role: Role) -> bool:
        """A common noun that means what its types say, in its usual place beside this verb."""
        index = role.dependent.token
        token = self.tokens[index]
        if not role.word.is_noun or token.head != self.at or not self._determined(index):
            return False
        # "the Bears", "five-year-olds", "the family of the victim", "the dog and its owner"
        if not (token.form.isalpha() and token.form.islower()) and index > 0:
            return False
        if self.word(index - 1) == "-" or self.tree.child(index, ("nmod", "conj")) is not None:
            return False
        if role.dependent.slot == "obj" and not self.frame.passive:
            return self.plain_object(role) and self.role("xcomp", "iobj") is None
        return index < self.at or token.relation == "obl:agent"

    def plain_phrase(self, found: Dependent) -> bool:
        """It is no measure ("add about three cups"), and no object has gone missing before it."""
        role, edge = self.role(found.slot), self.tree.left_edge(found.token)
        if role is None or is_measure(role) or self.word(edge + 1)[:1].isdigit():
            return False
        return self.frame.transitive or not (self.may_have_gap or self.may_be_misread)

    @property
    def may_be_misread(self) -> bool:
        """It may be a passive ("files listed in it") or a noun ("updates to it"), and no active.

        An auxiliary or a pronoun as its subject rules both out.
        """
        subject = self.role("subj")
        if self.tree.child(self.at, ("aux", "mark")) is not None:
            return False
        if subject and subject.dependent.kind == "pronoun":
            return False
        if self.clause.tag in ("VBD", "VBN"):
            return self.may_be_passive or (
                self.frames.evidence(PASSIVE).rate >= _OFTEN_PASSIVE
                and not (subject and subject.type in ANIMATE)
            )
        return subject is None or (
            self.tokens[subject.dependent.token].upos == "NOUN"
            and is_noun(self.verb)
            and not self._determined(subject.dependent.token)
        )

    def true_object(self, role: Role) -> bool:
        """It is no measure, and no subject that follows its verb, as in '"Go," cried Ann'."""
        index = role.dependent.token
        if role.dependent.kind == "pronoun" and self.word(index) not in _OBJECT_PRONOUNS:
            return False  # "differ both in size and in shape", "looks something like it"
        return not is_measure(role) and self.word(self.at - 1) not in (",", "there", *QUOTES)

    @property
    def verb_after(self) -> tuple[Complement, int, int] | None:
        """The sort and the tokens of "to read" or "reading", straight after the verb or its object.

        The parser may have taken it for a purpose.
        """
        found = next((d for d in self.clause.dependents if d.slot == "xcomp"), None)
        if found is None or self.frame.passive or self.tokens[found.token].upos != "VERB":
            return None
        sort, direct = self.clause.complement or Complement.INFINITIVE, self.role("obj")
        start = found.token - (sort is Complement.INFINITIVE)
        follows = start == (direct.dependent.token + 1 if direct else self.after)
        marked = self.word(found.token - 1) == "to"
        return (
            (sort, start, found.token + 1) if follows and marked == (start < found.token) else None
        )

    def marker_of(self, found: Dependent) -> int | None:
        """The token that introduces an oblique that follows the verb or its object closely."""
        if found.token < self.at or found.place not in (Place.NEXT, *AFTER_HOST):
            return None
        return self.tree.child(found.token, ("case", "mark"))

    def is_close(self, found: Dependent) -> bool:
        return self.marker_of(found) is not None

    def reworded(self, found: Dependent, slot: str) -> Edit | None:
        if not preposition(found.slot):
            return Edit(self.after, self.after, preposition(slot))
        token = self.tree.child(found.token, ("case", "mark"))
        if token is None or self.word(token) != preposition(found.slot):
            return None
        return Edit(token, token + 1, preposition(slot))

    def in_other_voice(self) -> Edit | None:
        return made_active(self) if self.frame.passive else made_passive(self)

    def could_be_object(self, found: Dependent) -> bool:
        if (
            self.frame.transitive
            or self.marker_of(found) != self.after
            or found.kind in NOT_NOMINAL
        ):
            return False
        # "Add about three cups."; and an instruction may leave its object out: "Serve with rice."
        is_order = self.clause.construction is Construction.IMPERATIVE
        return not is_order and self.tokens[self.after + 1].upos != "NUM"

    def could_be_oblique(self, role: Role) -> bool:
        return self.follows_verb(role.dependent.token)

    def _determined(self, index: int) -> bool:
        """A bare singular is often part of an idiom, or no noun: "by hand", "smiled farewell"."""
        token = self.tokens[index]
        counted = "Number=Plur" in token.feats or self.tree.child(index, DETERMINERS) is not None
        return token.upos == "NOUN" and counted

    def plain_objects(self, first: Role, second: Role) -> bool:
        """Only "sold him the silver" is sure, not "sold her silver" or "sold the family silver"."""
        if first.dependent.kind != "pronoun" or not self.plain_object(first):
            return False
        if first.dependent.lemma.endswith(_REFLEXIVE):  # Any verb can say "found herself a job".
            return False
        if self.tree.left_edge(second.dependent.token) != self.after + 1:
            return False
        # "used them that way", "saw him the next day"
        adverbial = (
            second.dependent.lemma in grammar.ADVERBIAL_ANTECEDENTS or second.type in TEMPORAL
        )
        return not adverbial and self.word(self.after + 1) in ("a", "an", "the", "some")

    def goes_with_any_verb(self, role: Role) -> bool:
        """As in "smiled a sad smile", "worked his way up" and "cried herself out"."""
        return role.dependent.lemma in (self.verb, "way") or role.dependent.lemma.endswith(
            _REFLEXIVE
        )

    def _may_be_extracted(self, index: int, subject: int | None) -> bool:
        return self.word(index) in _EXTRACTORS
