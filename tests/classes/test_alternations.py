import pytest

from lexbuild import Lexicon
from lexbuild.evaluation.alternations import evaluate_alternations


def found(db, verb):
    with Lexicon(db) as lexicon:
        return {a.name: a for a in lexicon.alternations(verb)}


@pytest.mark.parametrize(
    ("verb", "name"),
    [
        ("melt", "causative"),
        ("give", "dative"),
        ("buy", "benefactive"),
        ("eat", "unspecified-object"),
        ("kick", "conative"),
        ("spray", "locative"),
    ],
)
def test_each_alternation_is_found_with_a_sentence_for_each_variant(sample_db, verb, name):
    shown = found(sample_db, verb)
    assert list(shown) == [name]
    first, second = shown[name].variants
    assert first.example != second.example
    for variant in (first, second):
        assert variant.count >= 3
        assert set(variant.slots.split()) <= {mark.slot for mark in variant.example.marks}


def test_a_causative_pair_is_about_the_same_thing(sample_db):
    caused, alone = (v.example for v in found(sample_db, "melt")["causative"].variants)

    def word(example, slot):
        return next(example.text[m.start : m.end] for m in example.marks if m.slot == slot)

    assert word(caused, "obj") == word(alone, "subj")


def test_a_few_stray_clauses_are_not_an_alternation(build):
    things = ["train", "parcel", "boat", "letter", "bus"]
    sentences = [f"The {thing} arrived." for thing in things] * 30
    sentences += [f"She arrived the {thing}." for thing in things[:3]]
    sentences += [f"They sank the {thing}." for thing in things] * 4
    sentences += [f"The {thing} sank." for thing in things] * 4
    db = build("\n\n".join(sentences))
    assert (list(found(db, "arrive")), list(found(db, "sink"))) == ([], ["causative"])


@pytest.mark.parametrize("verb", ["arrive", "die"])
def test_verbs_that_do_not_alternate(sample_db, verb):
    assert not found(sample_db, verb)


def test_a_recipient_after_to_is_not_enough_for_a_dative(build):
    both = "She {0} money to him.\n\nThey {0} books to her.\n\n" * 20
    text = both.format("donated") + both.format("gave") + "She gave him money.\n\n" * 10
    for verb in "counted found hid needed kept lost earned".split():
        text += f"She {verb} money.\n\n" * 40
    db = build(text + "She donated him money.\n\n" * 2)
    assert (list(found(db, "donate")), list(found(db, "give"))) == ([], ["dative"])


def test_similar_verbs_are_ranked_and_exclude_the_verb_itself(sample_db):
    with Lexicon(sample_db) as lexicon:
        alike = lexicon.similar("buy")
        assert not lexicon._store.rows("SELECT * FROM similarities WHERE verb_id = similar_id")
    assert alike[0].verb == "sell"
    cosines = [verb.similarity for verb in alike]
    assert cosines == sorted(cosines, reverse=True)
    assert 0 < cosines[-1] <= cosines[0] <= 1


def test_verbnets_alternations_are_read_off_its_roles(sample_db, tmp_path):
    def write(name, members, *frames):
        members = "".join(f'<MEMBER name="{verb}"/>' for verb in members)
        frames = "".join(f"<FRAME><SYNTAX>{frame}</SYNTAX></FRAME>" for frame in frames)
        (tmp_path / f"{name}.xml").write_text(
            f'<VNCLASS ID="{name}"><MEMBERS>{members}</MEMBERS><FRAMES>{frames}</FRAMES></VNCLASS>'
        )

    transitive = '<NP value="Agent"/><VERB/><NP value="Patient"/>'
    write("change-1", ["melt", "arrive"], transitive, '<NP value="Patient"/><VERB/>')
    write("middle-2", ["kick"], transitive, '<NP value="Patient"/><VERB/><ADV/>')
    with Lexicon(sample_db) as lexicon:
        scores = evaluate_alternations(lexicon, tmp_path)
    assert (scores.verbs, scores.all.precision.value, scores.all.recall.value) == (3, 0.5, 0.5)
    assert scores.by_name["causative"].precision.value == 1
