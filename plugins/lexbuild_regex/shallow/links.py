"""Open clauses at conjunctions, relative words and punctuation."""

import re

from lexbuild_regex.shallow import wordsets
from lexbuild_regex.shallow.state import NONE, NOUN_KINDS, SUBJECT_TAIL, Clause, State

_OPENER = r"[PFR,?]{0,6}+"
_CLAUSE_AHEAD = re.compile(rf"{_OPENER}(?:[NnX]|J(?=F))(?:&[Nn])?{SUBJECT_TAIL}").match
_SUBORDINATE_AHEAD = re.compile(rf"{_OPENER}[CH]").match
_VERB_AHEAD = re.compile(rf"{_OPENER}([VATBGE])").match
_HAS_VERB = re.compile(r"R?[TGE]|[Nno]F?T|[^VA;Q]{0,30}+[VA]").match
_VERBLESS = re.compile(r"[JRP]F?[,;Q]|N[FP]{0,3}(?:,[Nn&][^,]|[;Q])").match
_REPORT = re.compile(r"(V)[Nn]|[Nn]F?R?(V)").match
_PLAIN_SUBJECT = re.compile(r"n|NF?[VA]").match
_LISTED_VERB = re.compile(r"&?[VTB]").match
_QUESTION = re.compile(r"A|V[NnX]").match


def conjunction(state: State, place: int) -> None:
    kinds, clause = state.kinds, state.clause
    if clause.verb != NONE and (sibling := _conjoined(state, place)):
        state.open_beside(sibling, "conj")
    elif kinds[place + 1] in "NnoPFJ" and (clause.verb != NONE or clause.subject != NONE):
        state.attach(state.words[place], state.words[place + 1], "cc")
        return
    state.add(state.words[place], "cc")


def _conjoined(state: State, place: int) -> Clause | None:
    """The clause that is joined to what follows, if that is a clause."""
    kinds, clauses = state.kinds, list(state.enclosing())
    if verb := _VERB_AHEAD(kinds, place + 1):  # wrote a memo and mailed it
        if verb[1] in "VA":
            fitting = [clause for clause in clauses if clause.finite]
            tense = _is_past(state, verb.start(1))
            fitting = [c for c in fitting if _is_past(state, c.place) == tense] or fitting
            if kinds[place - 1] == ",":
                fitting = [c for c in fitting if c.relation in ("root", "conj")] or fitting
        elif verb[1] == "T":
            fitting = [clause for clause in clauses if kinds[clause.place] == "T"]
        else:
            fitting = [clause for clause in clauses if clause.kind == verb[1]]
        return (fitting or clauses)[0]
    if _SUBORDINATE_AHEAD(kinds, place + 1):
        return clauses[-1]
    if _CLAUSE_AHEAD(kinds, place + 1):
        waiting = state.waiting()
        # "The man who sold cars and trucks left": that verb is spoken for.
        if not waiting or waiting.subject == NONE or kinds[place + 1] == "n":
            return clauses[-1]
    return None


def _is_past(state: State, place: int) -> bool:
    first = state.words[place] - state.phrases[place].head
    return any("Past|VerbForm=Fin" in t.feats for t in state.tokens[first : state.words[place] + 1])


def comma(state: State, place: int) -> None:
    clause, kinds = state.clause, state.kinds
    if clause.verb == NONE:
        return
    waiting = state.waiting()
    if not _CLAUSE_AHEAD(kinds, place + 1):
        if clause.relation == "acl:relcl" and kinds[place + 1] in "PCG" and clause.outer:
            state.clause = clause.outer  # He sold the car, which was old, to Tom.
        elif not waiting and _inverted_report(state, place):
            _report(state).inverted = True
    elif waiting:
        if waiting.subject == NONE or _PLAIN_SUBJECT(kinds, place + 1):  # When he came, she left.
            state.clause = waiting
    elif kinds[place - 1] == "V" and clause.lemma in wordsets.SAYING and not clause.reports:
        _quote(state)
    elif kinds[place + 1] != "N" or kinds[place + 2] != "&":
        _report(state)


def _inverted_report(state: State, place: int) -> bool:
    """As in "prices rose, said Tom"."""
    if state.kinds[place + 1 : place + 3] != "VN" or state.lemma(place + 1) != "say":
        return False
    return state.letters[state.words[place + 2]] == "p"


def _report(state: State) -> Clause:
    clause = state.open_beside(state.outermost(), "parataxis")
    clause.reports = True
    return clause


def _quote(state: State) -> None:
    state.clause.complete = True
    state.open("ccomp")


def quotation(state: State, place: int) -> None:
    """Punctuation beside a quotation mark: '"Go," said Tom' or 'Tom said, "Go."'"""
    clause, kinds = state.clause, state.kinds
    closes = _closes(state, place)
    report = _REPORT(kinds, place + 1)
    verb = state.lemma(report.start(report.lastindex or 0)) if report else ""
    speaker = next((c for c in state.enclosing() if c.lemma in wordsets.SAYING), None)
    if speaker and not closes and not (report and verb in wordsets.SAYING and report[1]):
        state.clause = speaker
        if speaker.reports:  # "Go," he said, "and take it."
            state.open("parataxis")
        else:
            _quote(state)
    elif report and verb in wordsets.SAYING:
        _report(state).inverted = bool(report[1])
    elif clause.verb != NONE:
        comma(state, place)


def _closes(state: State, place: int) -> bool:
    """A closing mark touches the punctuation before it; an opening one stands apart."""
    first, second = state.tokens[state.words[place] : state.words[place] + 2]
    return first.form == '"' or second.start == first.start + len(first.form)


def semicolon(state: State, place: int) -> None:
    if state.kinds[place + 1] == ";":
        return
    if state.kinds[place - 1] == "V" and state.clause.lemma in wordsets.SAYING:
        _quote(state)
    elif state.clause.verb != NONE and _LISTED_VERB(state.kinds, place + 1):
        # "shall (a) tell the owner; (b) publish the order; and (c) keep a record"
        if state.kinds[place + 1] != "&" and (sibling := _conjoined(state, place)):
            state.open_beside(sibling, "conj")
    else:
        state.open_beside(state.outermost(), "parataxis")


def subordinator(state: State, place: int) -> None:
    word, clause, kinds = state.words[place], state.clause, state.kinds
    lemma, before = state.lemma(place), kinds[place - 1]
    if not _HAS_VERB(kinds, place + 1) or (lemma != "that" and _VERBLESS(kinds, place + 1)):
        state.add(word, "dep")  # if possible
        return
    if lemma == "that" and kinds[place + 1] in "VA" and before in NOUN_KINDS:
        relative(state, place)
        return
    asks = lemma in ("if", "whether") and before != "," and _wants_clause(state, place)
    if clause.relation == "conj" and before == "&" and lemma == "that":
        pass  # said that it rained and that he left
    elif lemma != "that" and not asks:
        state.open("advcl")
    elif before == "J":
        state.open("ccomp", state.words[place - 1])
    elif before in "NPF" and (
        state.lemma(place - 1) in wordsets.TAKE_THAT or not _wants_clause(state, place)
    ):
        state.open("acl", state.noun)
    elif clause.verb == NONE or not _wants_clause(state, place):
        state.open("advcl")
    else:
        _quote(state)
    state.add(word, "mark")
    if before == "I":
        state.add(state.words[place - 1], "mark")


def _wants_clause(state: State, place: int) -> bool:
    """Whether a clause here would be the complement of the current verb."""
    clause = state.clause
    if clause.verb == NONE or clause.complete:
        return False
    if clause.object != NONE:
        return clause.lemma in wordsets.TELLING
    adjacent = not state.kinds[clause.place + 1 : place].strip("KR")
    known = clause.lemma in wordsets.THINKING or clause.lemma in wordsets.SAYING
    return known or (adjacent and state.lemma(place) not in ("if", "when", "where"))


def relative(state: State, place: int) -> None:
    """A phrase with *who*, *which* or *what*: it opens a relative clause or a question."""
    word, clause, kinds = state.words[place], state.clause, state.kinds
    before = kinds[place - 2] if kinds[place - 1] == "," else kinds[place - 1]
    free = state.lemma(place).startswith("what") or state.phrases[place].letters[0] == "h"
    if before in NOUN_KINDS and not free:
        state.open("acl:relcl", state.noun)
    elif clause.verb == NONE and (_QUESTION(kinds, place + 1) or kinds[place + 1] == "V"):
        if clause.subject != NONE:  # Tom, what did she buy?
            state.add(clause.subject, "vocative")
            clause.subject = NONE
    elif kinds[place - 1] == "I":  # He spoke about what he saw.
        state.attach(state.words[place - 1], word, "case")
        state.add(word, "obl")
        state.open("acl:relcl", word).zero_relative = True
        return
    elif clause.verb == NONE and clause.subject == NONE:  # What he saw was odd.
        clause.subject = word
        state.open("acl:relcl", word).zero_relative = True
        return
    elif kinds[place - 1] != "," and _wants_clause(state, place):
        _quote(state)
    else:
        state.open("advcl")
    if kinds[place] == "Y":
        state.add(word, "obl")
    else:
        state.clause.gap = word


def wh_adverb(state: State, place: int) -> None:
    kinds, clause, lemma = state.kinds, state.clause, state.lemma(place)
    before = kinds[place - 2] if kinds[place - 1] == "," else kinds[place - 1]
    if (clause.verb == NONE and _QUESTION(kinds, place + 1)) or not _HAS_VERB(kinds, place + 1):
        pass  # Why did she leave?
    elif kinds[place - 1] not in ",I" and _wants_clause(state, place):
        _quote(state)
    elif lemma == "where" and before in "NPF":
        state.open("acl:relcl", state.noun)
    else:
        state.open("advcl")
    state.add(state.words[place], "advmod")
