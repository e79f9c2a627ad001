import pytest

from lexbuild_neural import NeuralTagger


@pytest.fixture(scope="session")
def tagger():
    return NeuralTagger(None, "en")


@pytest.fixture(scope="session")
def words(tagger):
    def by_form(text):
        ((sentence,),) = tagger.tag([text])
        return {token.form: token for token in sentence}

    return by_form
