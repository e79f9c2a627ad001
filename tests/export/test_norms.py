import json

import pytest
from scipy.stats import binomtest

from lexbuild import Lexicon, export
from lexbuild.errors import InputError
from lexbuild.evaluation.norms import norms_agreement
from lexbuild.intervals import wilson
from lexbuild.lexicon.categories import Category
from lexbuild.tagging.registry import chosen_by_user

TAGS = {"PRP": "PRON", "NN": "NOUN", "DT": "DET", "IN": "ADP", "TO": "PART", "JJ": "ADJ"}
TAGS |= {"RP": "ADP", "WRB": "ADV", ".": "PUNCT"}


def tree(words):
    """CoNLL-U from form/tag/head/relation."""
    lines = []
    for number, word in enumerate(words.split(), 1):
        form, tag, head, relation = word.split("/")
        upos = "AUX" if relation.startswith("aux") else TAGS.get(tag, "VERB")
        lines.append(f"{number}\t{form}\t_\t{upos}\t{tag}\t_\t{head}\t{relation}\t_\t_\n")
    return "".join(lines) + "\n"


def she(verb, rest=""):
    return tree(f"She/PRP/2/nsubj {verb}/VBD/0/root {rest}")


IT_WAS = "It/PRP/3/nsubj:pass was/VBD/3/aux:pass"
CASES = [
    ("sell", "direct_object", she("sold", "it/PRP/2/obj")),
    ("hand", "double_object", she("handed", "him/PRP/2/iobj it/PRP/2/obj")),
    ("send", "prepositional_dative", she("sent", "it/PRP/2/obj to/IN/5/case him/PRP/2/obl")),
    ("know", "finite_clause", she("knew", "that/IN/5/mark it/PRP/5/nsubj rained/VBD/2/ccomp")),
    ("think", "finite_clause", she("thought", "it/PRP/4/nsubj rained/VBD/2/ccomp")),
    ("try", "infinitive", she("tried", "to/TO/4/mark stay/VB/2/xcomp")),
    ("urge", "object_infinitive", she("urged", "him/PRP/2/obj to/TO/5/mark stay/VB/2/xcomp")),
    ("make", "predicative", she("made", "him/PRP/2/obj sad/JJ/2/xcomp")),
    ("say", "quotation", she("said", '"/./5/punct it/PRP/5/nsubj rained/VBD/2/ccomp "/./5/punct')),
    ("give", "particle", tree(f"{IT_WAS} given/VBN/0/root up/RP/3/compound:prt")),
    ("see", "passive", tree(f"{IT_WAS} seen/VBN/0/root")),
    ("go", "intransitive", she("went", "to/IN/4/case town/NN/2/obl")),
    ("tell", "other", she("told", "him/PRP/2/iobj it/PRP/5/nsubj rained/VBD/2/ccomp")),
    ("ask", "other", she("asked", "why/WRB/5/advmod it/PRP/5/nsubj rained/VBD/2/ccomp")),
    ("keep", "other", she("kept", "singing/VBG/2/xcomp")),
    ("read", "other", tree("A/DT/2/det book/NN/0/root to/TO/4/mark read/VB/2/acl")),
    ("use", "direct_object", she("used", "it/PRP/2/obj to/TO/5/mark escape/VB/2/advcl")),
]  # fmt: skip
TREEBANK = "".join(sentence for *_, sentence in CASES)


def counted(db, verbs):
    with Lexicon(db) as lexicon:
        return {
            norm.verb: {category: n for category, n in norm.counts.items() if n}
            for norm in export.norms(lexicon, verbs)
        }


def rows(db, verbs):
    with Lexicon(db) as lexicon:
        lines = export.lines(export.norms_table(lexicon, verbs), export.Format.JSONL)
        return [json.loads(line) for line in lines]


@pytest.mark.parametrize("max_arguments", [1, 4])
def test_each_counting_rule(build, max_arguments):
    assert {category for _, category, _ in CASES} == set(Category)
    db = build(TREEBANK, "cases.conllu", max_arguments=max_arguments)
    assert counted(db, [verb for verb, *_ in CASES]) == {v: {c: 1} for v, c, _ in CASES}


def test_a_purpose_clause_that_em_takes_for_an_argument_is_no_complement(build):
    db = build(CASES[-1][2] * 60 + CASES[0][2] * 600, "cases.conllu")
    with Lexicon(db) as lexicon:
        assert lexicon.patterns("use")[0].slots == "subj obj xcomp"
    assert counted(db, ["use"]) == {"use": {"direct_object": 60}}


def test_a_to_phrase_that_em_takes_for_an_adjunct_still_counts(build):
    late = she("sold", "it/PRP/2/obj ,/./6/punct to/IN/6/case him/PRP/2/obl")
    db = build(late + CASES[0][2] * 100 + CASES[2][2] * 30, "cases.conllu")
    with Lexicon(db) as lexicon:
        assert [pattern.slots for pattern in lexicon.patterns("sell")] == ["subj obj"]
    assert counted(db, ["sell"]) == {"sell": {"direct_object": 100, "prepositional_dative": 1}}


def test_a_to_phrase_of_the_object_does_not_count_even_if_em_takes_it(build):
    disputed = she("sent", "word/NN/2/obj to/IN/5/case him/PRP/3/nmod")
    db = build(disputed * 5 + CASES[2][2] * 60 + CASES[0][2] * 600, "cases.conllu")
    with Lexicon(db) as lexicon:
        assert [pattern.slots for pattern in lexicon.patterns("send")] == ["subj obj obl:to"]
    assert counted(db, ["send"]) == {"send": {"direct_object": 5, "prepositional_dative": 60}}


def test_every_use_is_counted_once(sample_db):
    with Lexicon(sample_db) as lexicon:
        uses = dict(lexicon._store.rows("SELECT base, sum(count) FROM verbs GROUP BY base"))
        found = list(export.norms(lexicon))
    assert len(found) > 100 and any(norm.attributive for norm in found)
    assert all(norm.clauses + norm.attributive == uses[norm.verb] for norm in found)


def test_a_row_for_every_verb_asked_for(build):
    db = build(TREEBANK + she("wound", "it/PRP/2/obj"), "cases.conllu")
    found = rows(db, ["Knew", "amble", "gave up", "wound", "zorb", "know"])
    assert [(row["verb"], row["clauses"]) for row in found] == [
        ("know", 1), ("amble", 0), ("give up", 1), ("wound", 0), ("zorb", 0)
    ]  # fmt: skip
    know, amble, give_up, *_ = found
    assert (know["with_that"], know["finite_clause_share"], know["finite_clause_high"]) == (1, 1, 1)
    assert (amble["passive"], amble["passive_share"], amble["passive_low"]) == (0, None, None)
    assert (give_up["passive"], give_up["particle"]) == (1, 0)
    with pytest.raises(InputError, match="commas"):
        rows(db, ["buy sell"])


def test_what_a_build_left_out_is_not_zero(build):
    db = build(TREEBANK, "cases.conllu", verbs=("give", "sell"))
    give, sell, send = rows(db, ["give", "sell", "send"])
    assert (give["coverage"], give["particle"], give["clauses"]) == ("no_particles", None, None)
    assert (sell["direct_object"], sell["direct_object_share"]) == (1, None)
    assert set(send.values()) == {"send", "left_out", None}


def test_other_languages_get_no_norms(build):
    with pytest.raises(InputError, match="English"):
        rows(build(TREEBANK, "cases.conllu", language="pt"), None)


@pytest.mark.parametrize(("count", "total"), [(0, 1), (0, 20), (7, 20), (20, 20), (3, 100_000)])
def test_intervals_are_wilson_s(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert wilson(count, total) == pytest.approx(tuple(expected), abs=1e-12)


def test_agreement_with_a_treebank(tmp_path):
    # The tagger finds an object in all of these, and the treebank in only some.
    object_, adjunct = "it/PRP/2/obj", "it/PRP/2/obl"
    gold = she("sold", object_) * 3 + she("sold", adjunct) + she("slept") * 4
    (path := tmp_path / "gold.conllu").write_text(gold)
    result = norms_agreement(path, chosen_by_user("regex", None, "en").load(), min_count=4)
    assert (result.gold, result.tagged, result.matched, result.verbs) == (8, 8, 8, 2)
    assert (result.agreement, result.f1, result.kappa) == (7 / 8, 7 / 8, 0.75)
    assert result.correlation == pytest.approx(1)
    direct = result.categories[0]
    assert (direct.gold, direct.tagged, direct.agreed, direct.f1) == (3, 4, 3, 6 / 7)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "She slept."), ("a.conllu", tree("She/PRP/_/_ slept/VBD/_/_"))],
)
def test_agreement_needs_gold_trees(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match="heads and relations"):
        norms_agreement(tmp_path / name, chosen_by_user("regex", None, "en").load())
