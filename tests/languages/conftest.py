import pytest

from lexbuild.clauses.sentences import read_pretagged
from lexbuild.corpus.passage import Markup, Passage


def _conllu(*sentences):
    """Each word is `form~lemma/UPOS/head/relation/features`; lemma and features are optional."""
    blocks = []
    for sentence in sentences:
        rows, forms = [], []
        for number, word in enumerate(sentence.split(), 1):
            spelt, upos, head, relation, feats = [*word.split("/"), "_"][:5]
            form, _, lemma = spelt.partition("~")
            cells = str(number), form, lemma or form, upos, "_", feats, head, relation, "_", "_"
            rows.append("\t".join(cells))
            forms.append(form)
        blocks.append("\n".join([f"# text = {' '.join(forms)}", *rows]))
    return "\n\n".join(blocks) + "\n"


@pytest.fixture(scope="session")
def conllu():
    return _conllu


@pytest.fixture(scope="session")
def clauses():
    def read(language, sentence):
        (found,) = read_pretagged(Passage(_conllu(sentence), markup=Markup.CONLLU), language)
        return found.clauses

    return read
