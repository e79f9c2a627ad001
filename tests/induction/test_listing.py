from collections import Counter

from lexbuild.induction.listing import noise_slots, worth_listing
from lexbuild.induction.notation import Argument


def body(**fillers):
    return frozenset(Argument(slot, filler) for slot, filler in fillers.items())


def test_a_rare_remnant_of_a_common_structure_is_a_fragment():
    whole, lost = body(iobj="PERSON", obj="THING"), body(obj="PERSON")
    counts = {whole: Counter(PERSON=100), lost: Counter(PERSON=5)}
    assert list(worth_listing(counts)) == [(whole, "PERSON")]


def test_an_intransitive_with_subjects_of_its_own_is_no_fragment():
    counts = {body(obj="FOOD"): Counter(PERSON=100), body(): Counter(FOOD=5)}
    assert (body(), "FOOD") in worth_listing(counts)


def test_a_second_subject_needs_a_larger_share_if_it_is_like_the_first():
    counts = {body(): Counter(PERSON=56, ORGANIZATION=22, EVENT=22)}
    assert [subject for _, subject in worth_listing(counts)] == ["PERSON", "EVENT"]


def test_a_complement_at_the_level_of_misparses_is_noise():
    assert "obj" in noise_slots({"subj": 900, "subj obl:at": 260, "subj obj": 40})
    assert "obj" not in noise_slots({"subj": 900, "subj obj": 100})
