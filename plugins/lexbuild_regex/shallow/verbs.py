"""Give each verb group its clause."""

import re

from lexbuild_regex.shallow import wordsets
from lexbuild_regex.shallow.state import NONE, NOUN_KINDS, Clause, State

_INVERTED = re.compile(r"R?[NnX](?:[FPR]|&N){0,4}+[BEGV]").match
_INVERTED_BE = re.compile(r"[Nn][FR]{0,3}+[EG]").match
_FINITE_AHEAD = re.compile(r"[^VA;]*+[VA]").match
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
    """As in "The house sold by the bank needs repairs", with *sold* tagged as finite."""
    past = state.phrases[place].letters == "V" and state.tokens[state.words[place]].form[-1] != "s"
    return (
        past and state.kinds[place - 1] in "NPF" and bool(_MAIN_VERB_AHEAD(state.kinds, place + 1))
    )


def _find_clause(state: State, place: int, clause: Clause) -> None:
    """Go to the clause of a finite verb that no subject or conjunction has announced."""
    before, waiting = state.kinds[place - 1], state.waiting()
    if waiting:  # The goat that kicked the farmer escaped.
        state.clause = waiting
        if waiting.subject == NONE and before != ",":
            _supply_subject(state, place, clause)
    elif before == "o" and clause.lemma in wordsets.PERCEIVING:
        state.open("xcomp")
    elif before == ",":  # She came, saw and won.
        state.open_beside(next((c for c in state.enclosing() if c.finite), clause), "conj")
    elif before in "NP" and _release_subject(state, place - 1):
        state.clause.subject = state.words[place - 1]
    else:
        state.open("dep")


def _supply_subject(state: State, place: int, opening: Clause) -> None:
    """Find the main clause's subject in the clause that opened the sentence."""
    if opening.place == 1 and not opening.finite:  # Selling cars pays.
        opening.relation = "csubj"
    elif opening.object == state.words[place - 1]:  # After the rain stopped | the children played.
        state.clause.subject, opening.object = opening.object, NONE


def _release_subject(state: State, place: int) -> bool:
    """Open a clause for a noun that was attached too soon: "She left after | the shop closed." """
    noun = state.words[place]
    if state.heads[noun] == noun or state.relations[noun] not in ("obl", "nmod", "appos", "dep"):
        return False
    if state.kinds[place] == "N":
        state.open("parataxis")
        return True
    preposition = noun - state.phrases[place].head
    if state.tokens[preposition].lemma not in wordsets.SUBORDINATORS:
        return False
    state.open("advcl")
    state.add(preposition, "mark")
    return True


def auxiliary(state: State, place: int) -> None:
    """As in "Did she leave?", or an auxiliary that stands for its verb: "she did"."""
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
    if kind == "E" and state.waiting() and _is_past_tense(state, place):
        finite(state, place)
        state.clause.passive = False
        return
    if before == "I" and kind == "G":  # by selling it; the cost of selling it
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
    return kind == "T" and kinds[place - 2] == "C"  # for him to sell


def _is_past_tense(state: State, place: int) -> bool:
    """Whether the tagger took the only verb that a clause can have for a participle."""
    kinds, form = state.kinds, state.tokens[state.words[place]].form
    if kinds[place - 1] != "n" and (kinds[place - 1] == ";" or _FINITE_AHEAD(kinds, place)):
        return False
    return form.endswith(("d", "t")) and "N" not in state.phrases[place].letters


def _completes(state: State, place: int, clause: Clause) -> bool:
    kind = state.kinds[place]
    between = state.kinds[clause.place + 1 : place].strip("KR")
    if not between:  # tried to leave; kept talking; was asked to leave
        if clause.lemma in wordsets.MOVING and kind in "TG":
            return False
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
