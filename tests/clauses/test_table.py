import numpy as np

from lexbuild.clauses.clause import Place
from lexbuild.clauses.sentences import read_tagged, tag
from lexbuild.clauses.table import ClauseTable, Vocabulary, tabulate
from lexbuild.corpus.segments import Segment
from lexbuild.languages import language_of
from lexbuild_regex import RegexTagger


def table_of(text, vocabulary):
    tagger, segment = RegexTagger(None, "en"), Segment(0, text)
    return tabulate(
        list(read_tagged(tagger, segment, *tag(tagger, [segment], "en"), "en")),
        vocabulary,
        language_of("en"),
    )


def spelt(table, vocabulary):
    verbs, slots, words = map(list, (vocabulary.verbs, vocabulary.slots, vocabulary.words))
    found = []
    for verb, (slot, word, place) in zip(
        table.verb, table.dependents[["slot", "word", "place"]].tolist(), strict=True
    ):
        before = f"{found.pop()}+" if place == Place.CONJUNCT else f"{verbs[verb]} {slots[slot]}="
        found.append(before + words[word].lemma)
    return found


FIRST = "She sold eggs and milk. A quiet day. Ann and Tom bought a house."
SOLD = ["sell subj=she", "sell obj=egg+milk"]
BOUGHT = ["buy subj=ann+tom", "buy obj=house"]


def test_rows_follow_the_sentences_and_point_into_their_text():
    table = table_of(FIRST, vocabulary := Vocabulary())
    assert spelt(table, vocabulary) == SOLD + BOUGHT
    assert table.clauses[["sentence", "start", "length"]].tolist() == [(0, 4, 4), (2, 12, 6)]
    spans = table.dependents[["start", "length"]].tolist()
    assert spans == [(0, 3), (9, 4), (18, 4), (0, 3), (8, 3), (21, 5)]


def test_keeping_renumbering_and_joining_keep_each_row_with_its_own():
    old, new = Vocabulary(), Vocabulary()
    ate = table_of("We ate figs and dates.", new)
    bought = table_of(FIRST, old).keep(np.array([False, True]))
    bought.renumber(old, new)
    table = ClauseTable.joined([ate, table_of("", new), bought])
    assert spelt(table, new) == ["eat subj=we", "eat obj=fig+date", *BOUGHT]
