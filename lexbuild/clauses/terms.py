"""Let a term of several words, such as "heat shock protein", fill a slot as one word would."""

from collections.abc import Iterable, Sequence

from lexbuild.clauses.sentences import ReadSentence


def several_words(typed: Iterable[str]) -> frozenset[str]:
    return frozenset(term for term in typed if " " in term)


def join_terms(sentences: Sequence[ReadSentence], terms: frozenset[str]) -> None:
    """Give each dependent whose head is part of a term the longest such term as its lemma."""
    longest = max((term.count(" ") + 1 for term in terms), default=0)
    parts = {word for term in terms for word in term.split()}
    for sentence in sentences if terms else ():
        tokens = sentence.tokens
        for found in (d for clause in sentence.clauses for d in clause.candidates):
            if found.lemma not in parts and tokens[found.token].form.lower() not in parts:
                continue
            spans = (
                tokens[first : first + size]
                for size in range(longest, 1, -1)
                for first in range(max(found.token - size + 1, 0), found.token + 1)
            )
            spellings = (
                " ".join([*(token.form for token in span[:-1]), last]).lower()
                for span in spans
                for last in (span[-1].lemma, span[-1].form)
            )
            if term := next(filter(terms.__contains__, spellings), None):
                found.lemma, found.kind = term, "noun"
