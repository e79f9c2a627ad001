"""Say what kind of thing fills a slot, as far as UD's features and an entity label can tell."""

from lexbuild.clauses.clause import Complement
from lexbuild.clauses.quotations import is_quoted
from lexbuild.clauses.tree import AUXILIARIES, SUBJECTS, Tree
from lexbuild.english.penn import verb_tag
from lexbuild.tokens import Token, feature

AMOUNTS = {"DATE": "DATE", "TIME": "DATE", "MONEY": "MONEY", "NUMBER": "NUMBER"}
NAMES = {"PERSON", "ORGANIZATION", "LOCATION"}
_ANIMATE = {"Hum": "PERSON", "Anim": "PERSON", "Nhum": "ANIMAL"}


def kind_of(tree: Tree, index: int) -> str:
    """Of a noun phrase, or of what stands where one would."""
    token = tree.tokens[index]
    animate = next(filter(None, map(_ANIMATE.get, feature(token.feats, "Animacy"))), "")
    if token.upos in ("PRON", "DET"):
        return animate or ("PERSON" if _is_personal(token) else "pronoun")
    if token.relation == "obl:tmod":
        return "DATE"
    if token.entity in AMOUNTS:
        return AMOUNTS[token.entity]
    if token.upos in ("VERB", "AUX"):
        return "CLAUSE" if tree.is_finite(index) else "INFINITIVE"
    if token.entity in NAMES:
        return f"name:{token.entity}"
    if token.upos in ("NUM", "SYM"):
        return "NUMBER"
    kind = "name" if token.upos == "PROPN" else "noun"
    return f"{kind}:{animate}" if animate else kind


def _is_personal(token: Token) -> bool:
    """ "Wir" and "er" are taken for people, but not "es" or "dies"."""
    person, types = feature(token.feats, "Person"), feature(token.feats, "PronType")
    if feature(token.feats, "Animacy") or not ("Prs" in types if types else person):
        return False
    neuter = feature(token.feats, "Gender") == ("Neut",) and "Number=Plur" not in token.feats
    return not neuter or person in (("1",), ("2",))


def complement_of(tree: Tree, verb: int, index: int) -> Complement:
    """What sort of complement the token at `index` heads."""
    token, helper = tree.tokens[index], tree.child(index, AUXILIARIES)
    bearer = tree.tokens[index if helper is None else helper]
    forms, is_verbal = feature(bearer.feats, "VerbForm"), bearer.upos in ("VERB", "AUX")
    marks = [tree.tokens[i].upos for i in tree.children[index] if tree.tokens[i].relation == "mark"]
    if token.relation in ("ccomp", "csubj:pass"):
        if tree.has_complementizer(index):
            return Complement.THAT
        if is_quoted(tree, verb, index):
            return Complement.QUOTATION
        if tree.is_question_word(tree.left_edge(index)):
            return Complement.QUESTION
        # Not "arranged for him to go", or "mandou fechar a porta".
        is_infinitive = tree.language.marks_infinitives and "PART" in marks
        is_tensed = tree.is_finite(index) or tree.child(index, SUBJECTS) is not None
        if (is_tensed and not is_infinitive) or not is_verbal:
            return Complement.FINITE
    if not is_verbal:
        return Complement.PREDICATIVE
    if "Ger" in forms or "Conv" in forms or verb_tag(bearer.feats) == "VBG":
        return Complement.GERUND
    # A participle is a predicate in "ficou fechada", but Basque has one for an infinitive.
    if "Part" in forms and helper is None and tree.child(index, ("obj",)) is None:
        return Complement.PREDICATIVE
    return (
        Complement.BARE if tree.language.marks_infinitives and not marks else Complement.INFINITIVE
    )
