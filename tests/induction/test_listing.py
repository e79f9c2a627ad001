from collections import Counter

from lexbuild.induction.listing import Novelty, complete, noise_slots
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


def test_only_a_new_pattern_or_a_new_sort_of_filler_is_new():
    novelty, subjects = Novelty(), Counter(PERSON=50, ORGANIZATION=20, ANIMAL=20, IDEA=10)

    def is_new(**fillers):
        return novelty.is_new([Argument(*pair) for pair in fillers.items()], subjects)

    assert is_new(subj="PERSON", obj="FOOD")
    assert not is_new(subj="ORGANIZATION", obj="FOOD")
    assert not is_new(subj="PERSON", obj="THING")
    assert not is_new(subj="IDEA", obj="FOOD")
    assert is_new(subj="ANIMAL", obj="FOOD")
    assert is_new(subj="PERSON", obj="PLANT")
    assert not is_new(subj="ANIMAL", obj="PLANT")
    assert is_new(subj="PERSON")


def test_a_complement_at_the_level_of_misparses_is_noise():
    assert "obj" in noise_slots({"subj": 900, "subj obl:at": 260, "subj obj": 40})
    assert "obj" not in noise_slots({"subj": 900, "subj obj": 200})
