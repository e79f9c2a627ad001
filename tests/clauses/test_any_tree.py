"""The clause reader and spaCy's label conversion hold up on trees that make no sense."""

from hypothesis import given, settings
from hypothesis import strategies as st

from lexbuild.clauses.reader import read_clauses
from lexbuild.english.penn import FEATS
from lexbuild.model.notation import SLOT
from lexbuild.tokens import ROOT, Token, is_ud_relation
from lexbuild_spacy.labels import to_ud

WORDS = (
    "buy be to by of that which it some up , \" ? 3 $ easy time there not 's sein werden".split()
)
UPOS = "VERB VERB VERB AUX NOUN PRON PROPN ADP ADV ADJ PART NUM PUNCT".split()
UD = """nsubj nsubj:pass obj iobj obl obl:agent case fixed mark aux aux:pass cop xcomp ccomp advcl
acl acl:relcl conj cc advmod amod nmod compound:prt parataxis punct expl
expl:pv obl:arg obj:lvc compound:lvc csubj:pass""".split()
CLEAR = """nsubj nsubjpass dobj dative prep agent pobj pcomp attr acomp expl aux auxpass ccomp xcomp
relcl conj prt advmod amod mark""".split()
TIGER = "sb oa da oc pd mo nk cd cj cc re ep rc svp sbp op pm cp ac".split()
FEATURES = [
    "",
    *FEATS.values(),
    "PronType=Dem,Rel",
    "Case=Dat|Person=1",
    "Reflex=Yes",
    "Voice=Pass",
]
QUICK = settings(max_examples=400, derandomize=True, deadline=None)


@st.composite
def trees(draw, relations):
    order = draw(st.permutations(range(draw(st.integers(1, 10)))))
    tokens = [None] * len(order)
    for placed, index in enumerate(order):
        word = draw(st.sampled_from(WORDS))
        tags = draw(st.sampled_from(UPOS)), draw(st.sampled_from(FEATURES))
        head = draw(st.sampled_from(order[:placed])) if placed else ROOT
        relation = draw(st.sampled_from(relations))
        tokens[index] = Token(word, 5 * index, word, *tags, "", head, relation)
    return tokens


@QUICK
@given(trees(UD), st.sampled_from(["en", "en", "pt", "de", "it", "ko", "xx"]))
def test_every_clause_is_well_formed(sentence, language):
    for clause in read_clauses(sentence, language):
        assert sentence[clause.token].upos == "VERB"
        slots = [dependent.slot for dependent in clause.dependents]
        assert all(SLOT.fullmatch(slot) for slot in slots)
        single = ("subj", "obj", "iobj", "ccomp") if language == "en" else ("subj",)
        assert all(slots.count(slot) <= 1 for slot in single)
        heads = [dependent.token for dependent in clause.dependents]
        assert all(0 <= head < len(sentence) and head != clause.token for head in heads)


@QUICK
@given(st.data(), st.sampled_from([CLEAR, TIGER]))
def test_conversion_leaves_a_tree(data, labels):
    converted = to_ud(data.draw(trees(labels)), frozenset(labels))
    assert all(is_ud_relation(token.relation) for token in converted)
    assert sum(token.head == ROOT for token in converted) == 1
    for index in range(len(converted)):
        for _ in converted:
            index = ROOT if index == ROOT else converted[index].head
        assert index == ROOT
