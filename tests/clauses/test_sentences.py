"""Each tagger, through the same reader, on sentences whose analysis is not in doubt."""

import pytest

CASES = [
    ("The nurse opened a window.", "open", "subj=nurse obj=window"),
    ("My aunt gave the boys a puppy.", "give", "subj=aunt iobj=boys obj=puppy"),
    ("The bridge was designed by an engineer.", "design", "obj=bridge subj=engineer"),
    ("She was offered a job.", "offer", "iobj=She obj=job"),
    ("He has written three novels.", "write", "subj=He obj=novels"),
    ("He's broken the vase.", "break", "subj=He obj=vase"),
    ("They turned the offer down.", "turn down", "subj=They obj=offer"),
    ("A fox ran out of the barn.", "run", "subj=fox obl:out_of=barn"),
    ("We rely upon volunteers.", "rely", "subj=We obl:on=volunteers"),
    ("The girl who found the ring kept it.", "find", "subj=girl obj=ring"),
    ("I lost the letter that you sent.", "send", "subj=you obj=letter"),
    ("I lost the letter you sent.", "send", "subj=you obj=letter"),
    ("The cook peeled an onion and chopped it.", "chop", "subj=cook obj=it"),
    ("The mayor hopes to win the election.", "win", "subj=mayor obj=election"),
    ("She persuaded her brother to sell the boat.", "sell", "subj=brother obj=boat"),
    ("She wants him to leave.", "want", "subj=She obj=him xcomp=leave"),
    ("The judge said that the witness lied.", "say", "subj=judge ccomp=lied"),
    ("They think the soup is cold.", "think", "subj=They ccomp=cold"),
    ('"Where did they go?" she asked.', "ask", "subj=she ccomp=go"),
    ("The children were singing a hymn.", "sing", "subj=children obj=hymn"),
    ("He insisted on paying.", "insist", "subj=He obl:on=paying"),
]


@pytest.mark.parametrize(("text", "verb", "slots"), CASES)
def test_slots(read, text, verb, slots):
    clause, tokens = read(text)[verb]
    assert {f"{d.slot}={tokens[d.token].form}" for d in clause.dependents} == set(slots.split())


@pytest.mark.parametrize(
    ("text", "verb", "complement"),
    [
        ("She knows that he left.", "know", "that"),
        ("She knows he left.", "know", "finite"),
        ("She wondered why he left.", "wonder", "question"),
        ('"We are late," she said.', "say", "quotation"),
        ("She decided to stay.", "decide", "infinitive"),
        ("She enjoys reading novels.", "enjoy", "gerund"),
        ("She became angry.", "become", "predicative"),
    ],
)
def test_kind_of_complement(read, text, verb, complement):
    assert read(text)[verb][0].complement == complement


def test_surface_facts(read):
    passive = read("The fence was painted.")["paint"][0]
    assert (passive.passive, passive.tag, passive.progressive) == (True, "VBN", False)
    progressive = read("They are painting the fence.")["paint"][0]
    assert (progressive.passive, progressive.tag, progressive.progressive) == (False, "VBG", True)


def test_an_understood_object_is_a_gap_and_a_missing_one_is_not(read):
    assert read("The lock is hard to open.")["open"][0].gapped
    assert not read("The door opened.")["open"][0].gapped


@pytest.mark.parametrize("read", ["neural", "regex"], indirect=True)
def test_a_quoted_title_is_no_clause_and_speech_is(read):
    assert list(read('He reads the paper "Die Welt" daily.')) == ["read"]
    assert "ask" in read('She said, "Ask Tom."')


def test_a_partitive_is_typed_by_its_second_noun(read):
    clause, _ = read("They ate some of the apples.")["eat"]
    assert [d.lemma for d in clause.dependents if d.slot == "obj"] == ["apple"]


@pytest.mark.parametrize("read", ["neural"], indirect=True)
def test_a_frame_that_the_verb_lacks_is_read_as_it_stands(read):
    assert read("The teachers weren't clashed.")["clash"][0].passive
    assert read("The boy hadn't sighed Jerry.")["sigh"][0].objects == 1
    assert not read("She's broken the vase.")["break"][0].passive
