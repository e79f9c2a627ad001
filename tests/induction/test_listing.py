from collections import Counter

from lexbuild.induction.listing import Candidate, complete, noise_slots, redundant
from lexbuild.induction.notation import Argument


def body(**fillers):
    return frozenset(Argument(slot, filler) for slot, filler in fillers.items())


def test_a_rare_remnant_of_a_common_structure_is_a_fragment():
    whole, lost = body(iobj="PERSON", obj="THING"), body(obj="PERSON")
    counts = {whole: Counter(PERSON=100), lost: Counter(PERSON=5)}
    assert list(complete(counts)) == [(whole, "PERSON")]


def test_an_intransitive_with_subjects_of_its_own_is_no_fragment():
    counts = {body(obj="FOOD"): Counter(PERSON=100), body(): Counter(FOOD=5)}
    assert (body(), "FOOD") in complete(counts)


def candidate(probability, subject_share=0.5, **fillers):
    return Candidate(tuple(map(Argument._make, fillers.items())), probability, subject_share)


def test_only_a_new_pattern_or_a_new_sort_of_filler_is_not_redundant():
    cases = [
        (False, candidate(0.001, subj="PERSON", obj="FOOD")),
        (True, candidate(0.001, subj="ORGANIZATION", obj="FOOD")),
        (True, candidate(0.001, subj="PERSON", obj="THING")),
        (True, candidate(0.001, 0.02, subj="IDEA", obj="FOOD")),
        (False, candidate(0.001, subj="ANIMAL", obj="FOOD")),
        (False, candidate(0.001, subj="PERSON", obj="PLANT")),
        (True, candidate(0.001, subj="ANIMAL", obj="PLANT")),
        (False, candidate(0.001, subj="PERSON")),
    ]
    assert redundant([case for _, case in cases]) == [expected for expected, _ in cases]


def test_a_redundant_structure_is_listed_only_to_fill_a_top_ten():
    pair = [candidate(0.2, subj=who, obj="THING") for who in ("PERSON", "ORGANIZATION")]
    others = [candidate(0.05, subj="PERSON", obj=word) for word in "abcdefghi"]
    assert not redundant(pair + others[:8])[1]
    assert redundant(pair + others)[1]


def test_a_complement_at_the_level_of_misparses_is_noise():
    assert "obj" in noise_slots({"subj": 900, "subj obl:at": 260, "subj obj": 40})
    assert "obj" not in noise_slots({"subj": 900, "subj obj": 200})
