"""Say what kind of thing fills an English slot, as far as one sentence can tell."""

from lexbuild.clauses.clause import Dependent, Place
from lexbuild.clauses.fillers import AMOUNTS, NAMES
from lexbuild.clauses.tree import Tree
from lexbuild.english import grammar
from lexbuild.english.nouns import is_noun
from lexbuild.tokens import Sentence

_APPENDED = {"et", "al", "al.", "no.", "No.", "nos.", "Nos."}
_CURRENCIES = set("$£€¥")


def _appended_to(tokens: Sentence, index: int) -> int:
    """Parsers head "Lee et al." and "pipe no. 4" by their last noun. This is the first."""
    if tokens[index].form in ("al", "al.") and index and tokens[index - 1].form == "et":
        index -= 1
    if index > 1 and tokens[index].form == "et" and tokens[index - 1].form == ",":
        return index - 2
    follows_noun = tokens[index].form == "et" or tokens[index - 1].upos in ("NOUN", "PROPN")
    return index - 1 if index and follows_noun else index


def _is_numbered(tokens: Sentence, index: int) -> bool:
    after = [token.form for token in tokens[index + 1 : index + 3] if token.form != "."]
    return bool(after) and after[0][0].isdigit() and len(after[0]) < 4


def _noun_kind(form: str, lemma: str) -> str:
    """A symbol is an acronym or a code that no dictionary has: "USAT", "L1"."""
    is_plain = form[1:].islower() and not any(map(str.isdigit, form))
    return "noun" if is_plain or (len(lemma) > 2 and is_noun(lemma)) else "symbol"


def phrase(tree: Tree, slot: str, index: int, place: Place) -> Dependent:
    """A dependent that is a noun phrase, or stands where one would."""
    if (form := tree.tokens[index].form) in _APPENDED:
        index = _appended_to(tree.tokens, index)
        if form in ("et", "al", "al.") and tree.tokens[index].form != "al":
            return Dependent(slot, index, tree.tokens[index].form.lower(), "name:PERSON", place)
    token = tree.tokens[tree.meant(index)]
    lemma = token.lemma.lower()
    upos, entity = token.upos, token.entity
    if upos == "NOUN":
        kind = "MONEY" if entity == "MONEY" else _noun_kind(token.form, lemma)
    elif upos == "PRON" and entity == "PERSON":  # "person/PRP", in text that is tagged so
        kind = entity
    elif upos == "PRON" or upos == "DET" or lemma in grammar.QUANTIFIERS:
        lemma, kind = token.form.lower(), "pronoun"
    elif entity in AMOUNTS:
        kind = AMOUNTS[entity]
    elif upos == "PROPN":
        lemma = token.form.lower()
        kind = f"name:{entity}" if entity in NAMES else "name"
        spelt_as_name = token.form[:2].istitle() or entity in ("ORGANIZATION", "LOCATION")
        if len(lemma) == 1 or not spelt_as_name or _is_numbered(tree.tokens, index):
            # "mRNA", "p53" and "Table 2" are tagged as names, but are nobody's.
            kind = _noun_kind(token.form, lemma)
    elif upos == "NUM" or upos == "SYM":
        before = tree.tokens[index - 1].form
        kind = "MONEY" if lemma[-1:] in _CURRENCIES or before[-1:] in _CURRENCIES else "NUMBER"
    elif upos == "VERB" or upos == "AUX":
        kind = "CLAUSE" if tree.is_finite(index) else "GERUND"
    else:
        kind = "ADJECTIVE" if upos == "ADJ" and slot == "obl:as" else "noun"
    return Dependent(slot, index, lemma, kind, place)
