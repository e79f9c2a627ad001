"""However little a lexicon knows of a verb, `check` can weigh every kind of edit of it."""

from math import isfinite

import pytest

from lexbuild import Lexicon, export
from lexbuild.corpus.passage import Markup, Passage

pytestmark = pytest.mark.slow

# The words come tagged, so that each verb is read as one. Each frame invites one kind of edit.
FRAMES = [
    "They/PRP will/MD {}/VB ./.",
    "They/PRP will/MD {}/VB with/IN ./.",
    "They/PRP will/MD {}/VB of/IN the/DT weather/NN ./.",
    "They/PRP will/MD {}/VB advantage/NN on/IN the/DT offer/NN ./.",
    "They/PRP will/MD {}/VB me/PRP the/DT rule/NN ./.",
    "They/PRP will/MD {}/VB to/TO survive/VB ./.",
    "They/PRP will/MD {}/VB me/PRP swimming/VBG ./.",
    "The/DT parcel/NN was/VBD {}/VBN ./.",
    "The/DT towns/NNS {}/VBP in/IN the/DT north/NN ./.",
]

GAPPED = """\
1\ta\ta\tDET\tDT\t_\t3\tdet\t_\t_
2\thard\thard\tADJ\tJJ\t_\t3\tamod\t_\t_
3\t{0}\t{0}\tNOUN\tNN\t_\t0\troot\t_\t_
4\tto\tto\tPART\tTO\t_\t5\tmark\t_\t_
5\tsteal\tsteal\tVERB\tVB\t_\t3\tacl\t_\t_
"""


def tagged(text):
    return Passage(text, markup=Markup.SLASHED)


def check_each(lexicon, verbs):
    texts = [frame.format(verb) for verb in verbs for frame in FRAMES]
    reports = list(lexicon.check_all(map(tagged, texts), fallback=False))
    assert all(isfinite(report.score) for report in reports)
    assert all(0 < f.confidence <= 1 for report in reports for f in report.findings)
    return reports


def test_every_verb_goes_through_every_kind_of_edit(sample_db):
    with Lexicon(sample_db) as lexicon:
        verbs = [verb.lemma for verb in lexicon.verbs() if " " not in verb.lemma]
        reports = check_each(lexicon, verbs)
    assert len(verbs) > 300
    read = {clause.verb for report in reports for clause in report.clauses}
    assert set(verbs) - read <= {"be"}  # A copula is not judged.


@pytest.mark.parametrize("options", [{}, {"model": "flat"}, {"verbs": ("steal",)}])
def test_a_verb_whose_every_use_has_a_gap_is_not_judged(build, options):
    things = ("book", "car", "coat")
    db = build("\n".join(GAPPED.format(thing) for thing in things), "a.conllu", **options)
    with Lexicon(db) as lexicon:
        assert (lexicon["steal"].count, lexicon["steal"].frames.total) == (3, 0)
        export.share(lexicon, copy := db.with_name("shared.db"))
    for path in (db, copy):
        with Lexicon(path) as lexicon:
            assert lexicon.check("They steal to survive.", fallback=False).verdict == "unknown"
            assert not any(report.findings for report in check_each(lexicon, ["steal", "find"]))
