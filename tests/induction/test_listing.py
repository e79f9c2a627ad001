from collections import Counter

from lexbuild.induction.listing import Candidate, complete, redundant
from lexbuild.model.notation import Argument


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
    return Candidate(tuple(map(Argument._make, fillers.items())), probability, subject_share, 3)


def test_only_a_new_pattern_or_a_new_sort_of_filler_is_not_redundant():
    cases = [
        (False, candidate(0.1, subj="PERSON", obj="THING")),
        (True, candidate(0.1, subj="ORGANIZATION", obj="THING")),
        (True, candidate(0.1, subj="PERSON", obj="ARTIFACT")),
        (False, candidate(0.1, subj="PERSON", obj="MONEY")),
        (True, candidate(0.1, 0.02, subj="IDEA", obj="MONEY")),
        (False, candidate(0.1, subj="THING", obj="THING")),
        (True, candidate(0.1, subj="THING", obj="MONEY")),
        (False, candidate(0.004, subj="PERSON", obj="eyebrow")),
        (True, candidate(0.004, subj="PERSON", obj="FOOD")),
        (True, candidate(0.004, subj="PERSON", xcomp="ADJECTIVE")),
        (False, candidate(0.004, subj="PERSON", **{"obl:to": "LOCATION"})),
    ]
    assert list(redundant([case for _, case in cases])) == [expected for expected, _ in cases]
