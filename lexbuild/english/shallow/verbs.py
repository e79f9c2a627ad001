"""Give each verb group its clause."""

import re

from lexbuild.english.shallow import wordsets
from lexbuild.english.shallow.state import NONE, NOUN_KINDS, Clause, State

_INVERTED = re.compile(r"R?[NnX](?:[FPR]|&N){0,4}+[BEGV]").match
_INVERTED_BE = re.compile(r"[Nn][FR]{0,3}+[EG]").match
_MAIN_VERB_AHEAD = re.compile(r"[PFR&N]{1,8}+,?[VA]").match


def finite(state: State, place: int) -> None:
    clause, kinds = state.clause, state.kinds
    if clause.verb != NONE:
        _find_clause(state, place, clause)
    elif clause.subject == NONE:
        if state.phrases[place].letters[0] == "F" and _asks(state, place, clause):
            return
    elif kinds[place + 1] == "P" and not clause.outer and _is_reduced_relative(state, place):
        _fill(state, place, state.open("acl", state.noun))
        state.clause.passive = True
        return
    state.clause.finite = True
    _fill(state, place, state.clause)


def _asks(state: State, place: int, clause: Clause) -> bool:
    """Handle *be* before its subject; True if it is only an auxiliary: "Was it sold?" """
    if state.phrases[place].letters.rstrip("~") != "F" or clause.outer or clause.relation == "conj":
        return False
    if not clause.inverted and _INVERTED_BE(state.kinds, place + 1):
        state.add(state.words[place], "aux")
        clause.finite = True
        return True
    clause.inverted = clause.gap == NONE or state.kinds[place + 1] in "Nn"
    return False


def _is_reduced_relative(state: State, place: int) -> bool:
    """ "The house sold by the bank needs repairs", when *sold* is not known as a participle."""
    past = state.phrases[place].letters == "V" and state.tokens[state.words[place]].form[-1] != "s"
    return (
        past and state.kinds[place - 1] in "NPF" and bool(_MAIN_VERB_AHEAD(state.kinds, place + 1))
    )


def _find_clause(state: State, place: int, clause: Clause) -> None:
    """Go to the clause of a finite verb that no subject or conjunction has announced."""
    before, waiting = state.kinds[place - 1], state.waiting()
    if waiting:  # The goat that kicked the farmer escaped.
        state.clause = waiting
    elif before == "o" and clause.lemma in wordsets.PERCEIVING:
        state.open("xcomp")
    elif before == ",":  # She came, saw and won.
        state.open_beside(next((c for c in state.enclosing() if c.finite), clause), "conj")
    else:
        state.open("dep")


def auxiliary(state: State, place: int) -> None:
    """ "Did she leave?", or an auxiliary that stands for its verb: "She did." """
    clause = state.clause
    if _INVERTED(state.kinds, place + 1) and (clause.verb != NONE or clause.subject == NONE):
        if clause.verb != NONE:
            state.clause = state.waiting() or state.open("parataxis")
        state.add(state.words[place], "aux")
        state.clause.finite = True
    else:
        finite(state, place)
        state.clause.inverted = state.clause.subject == NONE  # So did he.


def nonfinite(state: State, place: int) -> None:
    clause, kinds = state.clause, state.kinds
    kind, before = kinds[place], kinds[place - 1]
    if clause.verb == NONE and _is_own_verb(state, place, clause):
        _fill(state, place, clause)
        return
    if before == "I":  # by selling it; the cost of selling it
        of_noun = kinds[place - 2] in "NPF" and state.letters[state.words[place - 1]] == "f"
        inner = state.open("acl", state.noun) if of_noun else state.open("advcl")
        state.add(state.words[place - 1], "mark")
    elif clause.verb == NONE:  # Smiling, he left; the house sold by the bank
        modifies = clause.subject != NONE and (before in "NPF" or kind == "E")
        inner = state.open("acl", state.noun) if modifies else state.open("advcl")
    elif before == "J" and kind in "TG":  # ready to leave
        inner = state.open("xcomp", state.words[place - 1])
    elif _completes(state, place, clause):
        clause.complete = True
        inner = state.open("xcomp")
        if clause.object == NONE or kind == "T":  # What did she try to sell?
            inner.zero_relative = clause.zero_relative
            inner.gap, clause.gap = clause.gap, NONE
    elif kind == "B" and (waiting := state.waiting()):  # If it rains, stay in.
        inner = state.clause = waiting
    elif _modifies_noun(state, place, clause):
        inner = state.open("acl", state.noun)
    else:
        inner = state.open("advcl" if kind != "B" else "conj" if before == "," else "dep")
    _fill(state, place, inner)


def _is_own_verb(state: State, place: int, clause: Clause) -> bool:
    """Whether a clause that lacks its verb should take this one."""
    kinds = state.kinds
    kind = kinds[place]
    if clause.finite or kind == "B":  # Has she left? Stay in.
        return True
    if clause.subject == NONE:  # and sold; while selling; how to sell
        return clause.relation == "conj" or (
            clause.outer is not None and kinds[place - 1] in "CHWYR"
        )
    if kind == "T":  # for him to sell
        return kinds[place - 2] == "C"
    # No verb is to come, so the tagger took a past tense for a participle.
    if kind == "E" and (kinds[place - 1] == "n" or not re.search("[VA]", kinds[place:])):
        clause.finite = state.tokens[state.words[place]].form.endswith(("d", "t"))
    return clause.finite


def _completes(state: State, place: int, clause: Clause) -> bool:
    kind = state.kinds[place]
    between = state.kinds[clause.place + 1 : place].strip("KR")
    if not between:  # tried to leave; kept talking; was asked to leave
        return kind != "T" or not clause.passive or clause.lemma in wordsets.CONTROLLING
    if clause.object == NONE or between.rstrip("F") not in ("N", "o", "N&N"):
        return False
    if kind == "T":  # asked her to leave
        return clause.lemma in wordsets.CONTROLLING and clause.lemma != "use"
    return clause.lemma in wordsets.PERCEIVING  # saw her leave


def _modifies_noun(state: State, place: int, clause: Clause) -> bool:
    kind, before = state.kinds[place], state.kinds[place - 1]
    if kind == "E" and before == ",":  # a house, built in 1900
        return state.kinds[place - 2] in "NPF"
    if kind == "T" and before in NOUN_KINDS:
        return clause.lemma in ("be", "have") or state.lemma(place - 1) in wordsets.TAKE_INFINITIVE
    return kind in "GE" and before in "NPF"


def _fill(state: State, place: int, clause: Clause) -> None:
    word, phrase = state.words[place], state.phrases[place]
    clause.verb = word
    clause.place = place
    clause.kind = phrase.letters[-1]
    clause.lemma = state.tokens[word].lemma
    clause.passive = phrase.passive
    if phrase.kind == "E":
        _settle_voice(state, clause)
    if clause.subject == NONE and clause.gap != NONE and clause.finite and not clause.inverted:
        clause.subject, clause.gap = clause.gap, NONE  # the goat that kicked


def _settle_voice(state: State, clause: Clause) -> None:
    """A lone participle is passive, but for "Has she left?" and "she has come and gone"."""
    if clause.relation == "conj" and isinstance(clause.head, Clause) and not clause.early[1:]:
        clause.passive = clause.head.passive
    elif clause.finite:
        clause.passive = False
        for at, (word, relation) in enumerate(clause.early):
            if relation == "aux" and state.tokens[word].lemma == "be":
                clause.early[at], clause.passive = (word, "aux:pass"), True
