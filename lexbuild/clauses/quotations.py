"""Find direct speech, which parsers attach to its verb unreliably."""

from lexbuild.clauses.tree import Tree
from lexbuild.tokens import ROOT, Sentence

_QUOTES = {'"', "'", "``", "''", "«", "»", "「", "」"}
_SPEECH_ENDS = {",", "?", "!", "—", "..."}
_ATTRIBUTION_TOKENS = 4


def is_quoted(tree: Tree, verb: int, index: int) -> bool:
    """Whether a quotation opens or closes between a verb and the clause at `index`."""
    between = tree.tokens[min(verb, index) + 1 : max(verb, index)]
    return sum(token.form in _QUOTES for token in between) % 2 == 1


def quotation_before(tree: Tree, start: int) -> int | None:
    """In '"Yes," she said' and '"No!" said Tom', the head of what is quoted.

    The reporting clause begins at `start`.
    """
    tokens = tree.tokens
    close = start - 1
    if close >= 0 and tokens[close + 1].form in _QUOTES:
        close += 1
    if close < 2 or not _closes_speech(tokens, close):
        return None
    for index in range(close - 1, -1, -1):
        if tokens[index].upos != "PUNCT":
            while 0 <= tokens[index].head < close:
                index = tokens[index].head
            return index
    return None


def rejoined(sentences: list[Sentence]) -> list[Sentence]:
    """Undo a parser's cut in '"Why?" Tom asked.'"""
    joined = sentences[:1]
    for sentence in sentences[1:]:
        before = joined[-1]
        if _attributes(before, sentence):
            for token in sentence:
                if token.head != ROOT:
                    token.head += len(before)
            before += sentence
        else:
            joined.append(sentence)
    return joined


def _closes_speech(tokens: Sentence, index: int) -> bool:
    last, before = tokens[index].form, tokens[index - 1].form
    return (last in _QUOTES and before in _SPEECH_ENDS) or (last == "," and before in _QUOTES)


def _attributes(before: Sentence, sentence: Sentence) -> bool:
    # The closing quote may have gone to either side of the cut.
    stray = sentence[0].form in _QUOTES
    seam, rest = [*before[-2:], *sentence[:stray]], sentence[stray : stray + _ATTRIBUTION_TOKENS]
    if len(seam) < 2 or not rest or not _closes_speech(seam, len(seam) - 1):
        return False
    if rest[0].form.islower():
        return True
    named = rest[0].upos == "PROPN" or rest[0].form == "I"
    reports = any(token.upos == "VERB" and token.relation == "root" for token in rest)
    return named and reports and all(token.relation not in ("obj", "xcomp") for token in sentence)
