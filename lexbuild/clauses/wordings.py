"""How a noun is worded, which an expression's citation form repeats."""

from lexbuild.clauses.sentences import ReadSentence

Wording = int | str
"""An English noun's `Article`. In another language, the noun and its markers as written."""

_MARKERS = ("case", "det")


def as_written(sentence: ReadSentence, noun: int) -> str:
    """ "zur Verfügung" for "zur freien Verfügung": in its case, with its contractions whole."""
    tokens, text = sentence.tokens, sentence.segment.text
    markers = {
        at for at, t in enumerate(tokens) if t.head == noun and t.relation.startswith(_MARKERS)
    }
    markers |= {at for at, t in enumerate(tokens) if t.head in markers and t.relation == "fixed"}
    starts = sorted({token.start for token in tokens})
    ends = dict(zip(starts, [*starts[1:], sentence.start + len(sentence.text)], strict=True))
    own = sorted({tokens[at].start for at in (noun, *markers)})
    return "".join(text[start : ends[start]] for start in own).strip()
