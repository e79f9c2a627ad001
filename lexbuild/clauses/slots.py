"""Name a noun's slot by how it is marked: with a case, an adposition, or both."""

from lexbuild.clauses.clause import oblique
from lexbuild.clauses.tree import Tree
from lexbuild.tokens import feature

_UNMARKED = ("Nom", "Acc", "NomAcc")
_AGREEING = ("det", "amod", "nummod", "case")


def oblique_slot(tree: Tree, index: int) -> str:
    """`obl:Ill` for "taloon", `obl:mit` for "mit dem Bus", and `obl:in+Acc` for "in den Wald"."""
    adposition, cases = _adposition(tree, index), _cases(tree, index)
    if not adposition:
        return oblique("", next((case for case in cases if case not in _UNMARKED), ""))
    chooses = tree.language.two_cases is None or adposition in tree.language.two_cases
    return oblique(adposition, next((c for c in cases if chooses and "Nom" not in c), ""))


def object_slot(tree: Tree, index: int) -> str:
    """`obj`, whatever marks an object: "本を読む". Some treebanks call any argument an object."""
    cases, markers = _cases(tree, index), tree.language.object_markers
    adposition = _adposition(tree, index)
    direct = not cases or not tree.language.object_cases.isdisjoint(cases)
    if direct and (not adposition or markers is None or adposition in markers):
        return "obj"
    return _marked(tree, index) or "obj"


def indirect_slot(tree: Tree, index: int) -> str:
    """`iobj` is left to one that is marked as a direct object is: "sie lehrt ihn Latein"."""
    clitic = tree.language.dative and tree.tokens[index].upos == "PRON"
    return _marked(tree, index) or (f"obl:{tree.language.dative}" if clitic else "iobj")


def _marked(tree: Tree, index: int) -> str:
    slot = oblique_slot(tree, index)
    if slot == "obl:Dat" and tree.language.dative:
        return f"obl:{tree.language.dative}"
    return "" if slot == "obl" else slot


def _adposition(tree: Tree, index: int) -> str:
    words = tree.preposition(index).split("_")
    return "_".join(
        [word for word in words if word not in tree.language.focus_markers] or words[:1]
    )


def _cases(tree: Tree, index: int) -> tuple[str, ...]:
    """Those that a phrase may be in. Basque marks only its last word, and German its article."""
    tokens = tree.tokens
    # In Russian "в пять домов", the numeral has the phrase's case and gives the noun another.
    numeral = tree.child(index, ("nummod:gov", "det:numgov"))
    bearers = [index if numeral is None else numeral]
    bearers += [child for child in tree.children[index] if tokens[child].relation in _AGREEING]
    return next(filter(None, (feature(tokens[i].feats, "Case") for i in bearers)), ())
