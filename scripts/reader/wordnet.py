"""Find WordNet 3.0 and SemCor among NLTK's data."""

from pathlib import Path
from typing import Any

import nltk


def load() -> Any:
    return nltk.corpus.wordnet


def folder() -> Path:
    return Path(str(nltk.data.find("corpora/wordnet")))


def semcor() -> Path:
    return Path(str(nltk.data.find("corpora/semcor")))
