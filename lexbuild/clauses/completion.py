"""Say outright, in UD's terms, what a treebank or a parser has only implied."""

import re
from copy import copy
from functools import lru_cache

from lexbuild.clauses.tree import AUXILIARIES, SUBJECTS, Tree
from lexbuild.language import Language
from lexbuild.tokens import ROOT, Sentence, Token, feature, with_feature

_TENSED_RELATIONS = ("acl:relcl", "ccomp", "parataxis", "root")
_OPENERS = ("case", "cc", "det", "fixed", "punct")
# Treebanks show where the parts of a compound meet, list rival lemmas, and leave stops on them.
_NOTATION = re.compile(r"(?<=\w)[#=](?=\w)|(?<=.)\|.*|(?<=\w\w)\.$")


def completed(sentence: Sentence, language: Language) -> Tree:
    """The tree of a copy, whose tokens keep their indices."""
    tokens = list(map(copy, sentence))
    _raise_light_verbs(tokens)
    tree = Tree(tokens, language)
    for index, token in enumerate(tree.tokens):
        _complete_word(tree, index, language)
        if token.upos in ("VERB", "AUX") and token.feats and "VerbForm=" not in token.feats:
            token.feats = _with_verb_form(token.feats)
    for index, token in enumerate(tree.tokens):
        if token.upos == "VERB" and "VerbForm=" not in token.feats:
            token.feats = with_feature(token.feats, "VerbForm", _form_by_syntax(tree, index))
        elif token.head != ROOT and tree.is_relative_pronoun(index):
            _complete_relative(tree, index)
    for index, token in enumerate(tree.tokens):
        if token.upos in ("PRON", "PART") and token.relation in ("expl", "expl:pv", "obj"):
            _complete_clitic(tree, index, language)
    return tree


def _raise_light_verbs(tokens: Sentence) -> None:
    """Turkish "yardım etti" is headed by its noun, which then has the verb's dependents."""
    for index, verb in enumerate(tokens):
        if verb.relation == "compound:lvc" and verb.upos == "VERB" and verb.head != ROOT:
            at, noun = verb.head, tokens[verb.head]
            if noun.upos != "VERB":
                for token in tokens:
                    token.head = index if token.head == at else token.head
                verb.head, verb.relation = noun.head, noun.relation
                noun.head, noun.relation = index, "compound:lvc"


def _complete_word(tree: Tree, index: int, language: Language) -> None:
    token = tree.tokens[index]
    word = token.form.lower()
    if not token.lemma.isalpha():
        token.lemma = _NOTATION.sub("", token.lemma)
        if language.verb_ending and "+" in token.lemma.strip("+"):
            _join_morphemes(token, language)
    if token.relation in ("case", "fixed", "mark"):
        if word in language.contractions:
            token.form = token.lemma = language.contractions[word]
    elif token.relation == "aux" and token.lemma in language.passive_auxiliaries:
        token.relation = "aux:pass"
    elif token.relation == "compound:preverb":
        token.relation = "compound:prt"
    elif token.relation.startswith(("obl", "iobj", "advmod")):
        # Irish "liom" is *le* and "me" in one word, and Swedish may leave a preposition behind.
        is_adposition = token.upos == "ADP" and token.relation != "advmod"
        if adposition := language.prepositional.get(word, token.lemma * is_adposition):
            token.feats = with_feature(token.feats, "Adposition", adposition)
            token.upos = "PRON"
            token.relation = token.relation if token.relation.startswith("obl") else "obl"
    if token.upos == "PRON" and (implied := language.features.get(token.lemma.lower())):
        name, _, value = implied.partition("=")
        if name != "PronType" or not feature(token.feats, name):
            token.feats = with_feature(token.feats, name, value)


def _join_morphemes(token: Token, language: Language) -> None:
    """Korean 학교+에서+는 is the noun 학교 with the postposition 에서."""
    stem, *suffixes = token.lemma.split("+")
    token.lemma = stem
    if token.upos == "VERB":
        derived = [at for at, part in enumerate(suffixes, 1) if part in language.stem_suffixes]
        token.lemma += "".join(suffixes[: max(derived, default=0)]) + language.verb_ending
    elif marker := next((part for part in suffixes if part in language.case_suffixes), None):
        token.feats = with_feature(token.feats, "Adposition", marker)


@lru_cache(maxsize=1 << 12)
def _with_verb_form(feats: str) -> str:
    """Only a finite verb has mood. German "gekauft" has a tense, and no person."""
    person, tense = feature(feats, "Person"), feature(feats, "Tense")
    if feature(feats, "Mood") or (person and (tense or feature(feats, "Aspect"))):
        return with_feature(feats, "VerbForm", "Fin")
    return with_feature(feats, "VerbForm", "Part") if tense else feats


def _form_by_syntax(tree: Tree, verb: int) -> str:
    """For a verb that shows nothing, as in Chinese."""
    token = tree.tokens[verb]
    conjoined = token.relation == "conj" and token.head != ROOT
    if conjoined and (forms := feature(tree.tokens[token.head].feats, "VerbForm")):
        return forms[0]
    tensed = token.relation in _TENSED_RELATIONS or tree.child(verb, SUBJECTS) is not None
    helpers = (tree.tokens[i] for i in tree.children[verb])
    helped = any(t.relation in AUXILIARIES and "VerbForm=" in t.feats for t in helpers)
    return "Fin" if tensed and not helped else "Inf"


def _complete_relative(tree: Tree, index: int) -> None:
    """In "der Mann, der das sagte", both pronouns are `Dem,Rel`. The one that opens it is `Rel`."""
    token = tree.tokens[index]
    others = [value for value in feature(token.feats, "PronType") if value != "Rel"]
    before = tree.tokens[tree.left_edge(token.head) : index]
    if others and any(word.relation not in _OPENERS for word in before):
        token.feats = with_feature(token.feats, "PronType", ",".join(others))
    elif tree.tokens[token.head].relation == "acl":
        tree.tokens[token.head].relation = "acl:relcl"
        tree.relations.add("acl:relcl")


def _complete_clitic(tree: Tree, index: int, language: Language) -> None:
    """Give a pronoun that fills no slot its subtype of `expl`."""
    token = tree.tokens[index]
    if token.head == ROOT or tree.child(index, ("case", "conj")) is not None:
        return
    reflexive = _is_reflexive(tree, index, language)
    if reflexive:
        token.feats = with_feature(token.feats, "Reflex", "Yes")
    if token.relation == "obj":
        if reflexive and language.reflexive_objects and "Dat" not in feature(token.feats, "Case"):
            token.relation = "expl:pv"
    elif reflexive and tree.child(token.head, ("nsubj:pass", "csubj:pass")) is not None:
        token.relation = "expl:pass"  # "vendem-se casas"
    elif reflexive or token.lemma.lower() in language.clitics:
        token.relation = "expl:pv"
    elif token.relation == "expl" and _could_be_subject(token.feats):
        token.relation = "expl:subj"


def _is_reflexive(tree: Tree, index: int, language: Language) -> bool:
    """The pronoun of "queixo-me" is reflexive only by agreeing with its verb."""
    token = tree.tokens[index]
    if feature(token.feats, "Reflex"):
        return True
    if feature(token.feats, "Person") not in (("1",), ("2",)):
        return False
    verb = tree.inflected(token.head)
    if not feature(tree.tokens[verb].feats, "Person"):
        return token.relation != "obj" and token.lemma.lower() not in language.clitics
    return not tree.disagree(index, verb)


def _could_be_subject(feats: str) -> bool:
    """As "es" could in "es regnet", and the clitic could not in "ne parla"."""
    personal = "Prs" in feature(feats, "PronType") and not feature(feats, "Clitic")
    return personal and "Nom" in (feature(feats, "Case") or ["Nom"])
