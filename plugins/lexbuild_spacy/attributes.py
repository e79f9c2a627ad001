"""Lemmas, parts of speech and features, worked out once for each distinct word.

spaCy's English pipelines derive them by rules from a word, its Penn tag and its relation, and
spend a third of their time on trying every rule on every token.
"""

from collections.abc import Iterator
from typing import Any

from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler
from spacy.tokens import Doc

Described = tuple[str, str, str, str]
"""A token's lemma, part of speech, features and relation."""

_REMEMBERED = 1 << 18


def described(doc: Any) -> list[Described]:
    return [(word.lemma_, word.pos_, str(word.morph), word.dep_) for word in doc]


class Attributes:
    """Stands in for the `STEPS` of a pipeline."""

    STEPS = ("attribute_ruler", "lemmatizer")

    @classmethod
    def suits(cls, nlp: Any) -> bool:
        """Another pipeline's rules may ask about more, and its later steps may need the answers."""
        own = nlp.lang == "en" and nlp.meta["name"].startswith("core_web_")
        return bool(own and nlp.pipe_names[-3:] == [*cls.STEPS, "ner"])

    def __init__(self, nlp: Any) -> None:
        self._vocab = nlp.vocab
        self._ruler, self._lemmatizer = map(nlp.get_pipe, self.STEPS)
        self._known: dict[tuple[int, ...], Described] = {}
        # The few rules about two words, such as "gon na", need the whole text.
        self._word_ruler, self._phrases = AttributeRuler(nlp.vocab), Matcher(nlp.vocab)
        for rule in self._ruler.patterns:
            if any(len(pattern) > 1 for pattern in rule["patterns"]):
                self._phrases.add("phrase", rule["patterns"])
            else:
                self._word_ruler.add(**rule)
        # The lemmatizer searches these lists, of up to 55,000 words, for each new word.
        index = self._lemmatizer.lookups.get_table("lemma_index")
        index.update({upos: set(words) for upos, words in index.items()})

    def of(self, docs: list[Any]) -> Iterator[list[Described]]:
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        keys = [list(map(tuple, doc.to_array(["ORTH", "TAG", "DEP"]).tolist())) for doc in docs]
        self._learn(list({key for some in keys for key in some if key not in self._known}))
        for doc, some in zip(docs, keys, strict=True):
            if self._phrases(doc, allow_missing=True):
                yield described(self._lemmatizer(self._ruler(doc)))
            else:
                yield [self._known[key] for key in some]

    def _learn(self, keys: list[tuple[int, ...]]) -> None:
        words, tags, deps = ([self._vocab.strings[key[at]] for key in keys] for at in range(3))
        doc = Doc(self._vocab, words, tags=tags, deps=deps, heads=list(range(len(keys))))
        self._known.update(
            zip(keys, described(self._lemmatizer(self._word_ruler(doc))), strict=True)
        )
