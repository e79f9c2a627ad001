import pytest

from lexbuild.clauses.sentences import read_tagged, tag
from lexbuild.corpus.segments import Segment
from lexbuild.tagging.registry import TaggerChoice


@pytest.fixture(scope="session", params=["neural", "regex", "spacy"])
def read(request):
    if request.param == "spacy":
        request.getfixturevalue("spacy_ready")
    tagger = TaggerChoice(request.param, None, "en").load()

    def clauses(text):
        segment = Segment(0, text)
        sentences = read_tagged(tagger, segment, tag(tagger, [segment], "en")[0], "en")
        return {clause.verb: (clause, s.tokens) for s in sentences for clause in s.clauses}

    return clauses
