"""Attach noun phrases, prepositional phrases, adjectives, adverbs and particles."""

import re

from lexbuild_regex.shallow import wordsets
from lexbuild_regex.shallow.state import NONE, NOUN_KINDS, VERB_FOLLOWS, Clause, State

_TWO_VERBS = re.compile(r"[FPR]{0,4}[VA][^VACWH&;Qn]{0,12}+[VA]").match
_TWO_CLAUSES = re.compile(r"[VA][^VACWH&;Q]{0,12}?,[Nn]").match
_LIST_GOES_ON = re.compile(r"(?:[FP]{0,3},N){0,8}+[FP]{0,3},?&").match


def noun(state: State, place: int) -> None:
    word, clause = state.words[place], state.clause
    if clause.verb != NONE:
        _after_verb(state, place, word, clause)
    elif clause.subject == NONE:
        clause.subject = word
    else:
        _after_subject(state, place, word, clause)
    state.noun = word


def _after_subject(state: State, place: int, word: int, clause: Clause) -> None:
    kinds = state.kinds
    before, pronoun = kinds[place - 1], kinds[place] == "n"
    timed = state.tokens[clause.subject].lemma in wordsets.TIMES
    if before == "&":  # Ida and Tom
        _coordinate(state, word, "conj")
    elif before == "," and kinds[place + 1 : place + 4] == "V,V":
        state.open("parataxis").subject = word  # The plan, he said, was bad.
    elif before in NOUN_KINDS and not timed and _TWO_VERBS(kinds, place + 1):
        _zero_relative(state).subject = word  # The book she wrote won.
    elif before == "," and not (pronoun or timed or kinds[place + 1] in "VA"):
        _coordinate(state, word, "conj" if _LIST_GOES_ON(kinds, place + 1) else "appos")
    elif not pronoun and _is_time(state, place):  # The meeting last week ended.
        state.attach(word, state.noun, "nmod:tmod")
    elif pronoun or timed or (before not in NOUN_KINDS and VERB_FOLLOWS(kinds, place + 1)):
        state.add(clause.subject, "obl:tmod" if timed else "dep")  # Last week the shop closed.
        clause.subject = word
    else:
        state.attach(word, state.noun, "appos")


def _zero_relative(state: State) -> Clause:
    clause = state.open("acl:relcl", state.noun)
    clause.zero_relative = True
    return clause


def _coordinate(state: State, word: int, relation: str) -> None:
    """Attach a noun to the first of its list."""
    first = state.noun
    state.attach(word, state.heads[first] if state.relations[first] == "conj" else first, relation)


def _after_verb(state: State, place: int, word: int, clause: Clause) -> None:
    kinds = state.kinds
    before, lemma = kinds[place - 1], state.tokens[word].lemma
    if clause.inverted and clause.subject == NONE:  # said Tom; there is hope
        clause.subject = word
        state.attach(word, clause.verb, "nsubj")
    elif (kinds[place] == "n" or before != "&") and _opens_clause(state, place, clause):
        state.clause.subject = word
    elif before in "&," and state.noun > clause.verb:
        listed = before == "&" or _LIST_GOES_ON(kinds, place + 1)
        _coordinate(state, word, "conj" if listed else "appos")
    elif lemma in wordsets.TIMES and _is_adverbial(state, place, clause):
        state.attach(word, clause.verb, "obl:tmod")
    elif lemma in wordsets.MEASURES and _is_measure(state, place, lemma, clause):
        state.attach(word, clause.verb, "obl:npmod")
    elif before == "I" and clause.stranded == state.words[place - 1]:  # for about ten dollars
        state.attach(clause.stranded, word, "case")
        state.attach(word, clause.verb, "obl")
        clause.stranded = NONE
    elif clause.object == NONE and clause.predicate == NONE and _follows_verb(state, place):
        _first_complement(state, place, word, clause)
    elif clause.object != NONE and _follows_object(state, place):
        _second_complement(state, word, clause)
    elif before in NOUN_KINDS:
        state.attach(word, state.noun, "appos")
    else:
        state.attach(word, clause.verb, "dep")


def _opens_clause(state: State, place: int, clause: Clause) -> bool:
    """If this phrase is the subject of a later verb, go to that verb's clause."""
    kinds = state.kinds
    kind = kinds[place]
    pair = kinds[place + 1] == "&" and clause.lemma in wordsets.THINKING  # thinks Ida and I left
    if kind == "o" or not VERB_FOLLOWS(kinds, place + (3 if pair else 1)):
        return False
    waiting = state.waiting()
    if waiting and waiting.subject != NONE and kind != "n" and not _TWO_VERBS(kinds, place + 1):
        return False  # The goat that kicked the farmer escaped.
    if clause.place == 1 and not clause.finite and kind != "n" and waiting:
        return False  # Selling cars pays.
    adjacent = clause.object == NONE and _follows_verb(state, place)
    told = clause.lemma in wordsets.TELLING and _follows_object(state, place)
    if told or (adjacent and clause.lemma in wordsets.THINKING):  # She thinks the plan works.
        clause.complete = True
        state.open("ccomp")
    elif waiting and waiting.subject == NONE and not _TWO_CLAUSES(kinds, place + 1):
        state.clause = waiting  # When he came the dog ran.
    elif kinds[place - 1] in "NPF":  # I read the book she wrote.
        _zero_relative(state)
    elif kinds[place - 1] == "J":  # I am sure it works.
        state.open("ccomp", state.words[place - 1])
    elif kind == "n" or not adjacent:
        state.open("ccomp" if adjacent else "parataxis")
    else:
        return False
    return True


def _follows_verb(state: State, place: int) -> bool:
    return not state.kinds[state.clause.place + 1 : place].strip("KR")


def _follows_object(state: State, place: int) -> bool:
    """Whether only the object, with any of-phrase, stands between the verb and this phrase."""
    between = state.kinds[state.clause.place + 1 : place]
    return between.strip("KR").rstrip("F") in ("N", "o", "N&N")


def _is_time(state: State, place: int) -> bool:
    return state.lemma(place) in wordsets.TIMES


def _is_adverbial(state: State, place: int, clause: Clause) -> bool:
    """As in "She left last week", but "she spent a week there"."""
    if clause.object != NONE or clause.passive or not _follows_verb(state, place):
        return clause.lemma not in ("give", "take", "cost") or not _follows_object(state, place)
    if state.phrases[place].letters == "y" or state.lemma(place + 1) == "ago":
        return True
    bare = state.phrases[place].letters == "n" and state.lemma(place) == "time"
    return not bare and clause.lemma not in wordsets.TIMING and state.kinds[place + 1] != "F"


def _is_measure(state: State, place: int, lemma: str, clause: Clause) -> bool:
    """As in "prices rose 5%" and "it hurt a lot", but not "she sold 5% of it"."""
    measures = wordsets.MEASURES[lemma] == state.phrases[place].letters[-2:]
    return measures and state.kinds[place + 1] != "F" and clause.lemma not in wordsets.TIMING


def _first_complement(state: State, place: int, word: int, clause: Clause) -> None:
    lemma = clause.lemma
    if lemma == "be":
        clause.predicate = word
    elif lemma in wordsets.LINKING or (clause.passive and lemma in wordsets.NAMING):
        state.attach(word, clause.verb, "xcomp")  # She became a doctor; she was made captain.
    elif clause.passive and clause.finite and lemma not in wordsets.GIVING:
        state.attach(word, clause.verb, "dep")
    else:
        clause.object = word
        state.attach(word, clause.verb, "obj")
        if lemma in wordsets.HANDING and state.phrases[place].letters == "pn":
            state.attach(word - 1, clause.verb, "iobj")  # She gave Tom money.


def _second_complement(state: State, word: int, clause: Clause) -> None:
    if clause.lemma in wordsets.NAMING:  # They elected him president.
        state.attach(word, clause.verb, "xcomp")
    elif state.letters[word] != "o" and (
        clause.lemma in wordsets.GIVING or state.letters[clause.object] == "o"
    ):
        state.relations[clause.object] = "iobj"  # She knitted him a scarf.
        clause.object = word
        state.attach(word, clause.verb, "obj")
    else:
        state.attach(word, state.noun, "appos")


def prepositional(state: State, place: int) -> None:
    """After a verb, all but an of-phrase go to the verb: induction decides which are arguments."""
    word, clause, before = state.words[place], state.clause, state.kinds[place - 1]
    preposition = state.tokens[word - state.phrases[place].head].form.lower()
    if (before in NOUN_KINDS and _modifies_noun(state, preposition, clause)) or (
        preposition in wordsets.NOUN_PREPOSITIONS and state.noun != NONE
    ):
        state.attach(word, state.noun, "nmod")
    elif before == "J" and (preposition == "of" or clause.lemma == "be"):  # proud of her
        state.attach(word, state.words[place - 1], "obl")
    elif before == "&" and state.kinds[place - 2] in "PF":  # in Rome and in Paris
        _coordinate(state, word, "conj")
    elif clause.lemma == "be" and clause.predicate == NONE and not clause.inverted:
        clause.predicate = word
    elif preposition == "by" and clause.passive and not _is_time(state, place):
        state.add(word, "obl" if state.letters[word] == "m" else "obl:agent")
    else:
        state.add(word, "obl")
    state.noun = word


def _modifies_noun(state: State, preposition: str, clause: Clause) -> bool:
    if clause.verb == NONE:
        return state.letters[state.noun] != "i"
    if preposition == "of":
        deprives = clause.lemma in wordsets.DEPRIVING or state.letters[state.noun] == "o"
        return not (deprives and state.noun == clause.object)
    return clause.lemma == "be"


def adjective(state: State, place: int) -> None:
    word, clause, before = state.words[place], state.clause, state.kinds[place - 1]
    if before in "&," and state.kinds[place - 2] == "J":  # cold and wet
        state.attach(word, state.words[place - 2], "conj")
    elif clause.verb == NONE:
        if clause.subject == NONE and state.kinds[place + 1] in "FV":  # Many of them left.
            clause.subject = state.noun = word
        else:
            state.add(word, "dep")
    elif clause.lemma == "be" and clause.predicate == NONE and clause.subject < word:
        clause.predicate = word
    elif _follows_verb(state, place) and state.kinds[place + 1] == "F" and not clause.passive:
        noun(state, place)  # She sold most of them.
    elif _follows_verb(state, place) or (
        clause.lemma in wordsets.RESULTING and _follows_object(state, place)
    ):
        state.add(word, "xcomp")  # He fell ill; it made him happy.
    elif before in NOUN_KINDS:  # something new
        state.attach(word, state.noun, "amod")
    else:
        state.add(word, "dep")


def adverb(state: State, place: int) -> None:
    word = state.words[place]
    if state.kinds[place + 1] == "R" or state.lemma(place) == "ago":  # very well; a year ago
        step = 1 if state.lemma(place) != "ago" else -1
        if state.kinds[place + step] in "RN" and state.lemma(place + step) != "ago":
            state.attach(word, state.words[place + step], "advmod")
            return
    state.add(word, "advmod")


def particle(state: State, place: int) -> None:
    state.add(state.words[place], "compound:prt" if state.clause.lemma != "be" else "advmod")


def lone_preposition(state: State, place: int) -> None:
    """A particle ("she gave the plan up"), or stranded ("the radar that he relied on")."""
    word, clause = state.words[place], state.clause
    if state.kinds[place + 1] in "GWYHC":  # by selling it; about what he said
        return
    gapped = clause.gap != NONE or clause.zero_relative
    # "a place to live in" has a gap that no word marks.
    gapped = gapped or (state.kinds[clause.place] == "T" and clause.relation != "xcomp")
    adverbial = state.letters[word] == "u" or not (gapped or clause.passive)
    if clause.verb == NONE or (state.kinds[place + 1] in "PJR" and not _follows_verb(state, place)):
        state.add(word, "dep")
    elif adverbial and state.lemma(place) in wordsets.PARTICLES and state.kinds[place + 1] != "N":
        particle(state, place)
    else:
        clause.stranded = word
        state.attach(word, clause.verb, "obl" if gapped or clause.passive else "dep")


def expletive(state: State, place: int) -> None:
    """As in "there is hope"."""
    if state.clause.verb != NONE:
        state.open("ccomp" if state.clause.lemma in wordsets.THINKING else "parataxis")
    state.clause.inverted = True
    state.add(state.words[place], "expl")
