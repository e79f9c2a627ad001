"""Tag a corpus with spaCy, and restate its answers in the built-in tagger's tokens and tags."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from lexbuild.english.penn import verb_tag
from lexbuild.english.tokeniser import tokenise
from lexbuild.tokens import Sentence, Token, entity_type

_PUNCTUATION = {
    mark: tag
    for tag, marks in {",": ",", ".": ".!?", '"': "\"'`", "(": "([{", ")": ")]}"}.items()
    for mark in marks
}
_WH_ADVERBS = {"when", "where", "why", "how", "whenever", "wherever", "whereby", "wherein"}
_WH_PRONOUNS = {"who", "whom", "which", "what", "whoever", "whatever", "whichever"}
_MODALS = "can ca could may might must ought shall sha should will wo would 'll 'd".split()
_PLAIN = {"PROPN": "NNP", "ADJ": "JJ", "ADV": "RB", "DET": "DT", "CCONJ": "CC", "NUM": "CD"}
_PLAIN |= {"INTJ": "UH", "SYM": "SYM", "PUNCT": ":"}


@dataclass(frozen=True)
class Batch:
    """A stream of forms, with a tag ("" if spaCy cut the word otherwise) and an entity for each."""

    forms: list[str]
    tags: list[str]
    entities: list[str]


def restate(texts: Sequence[str], tagged: Sequence[list[Sentence]]) -> Batch:
    """Align spaCy's unconverted sentences with the built-in tokeniser's tokens."""
    stream = tokenise(texts)
    batch = Batch(
        list(map(sys.intern, stream.forms)), ["EDGE"] * len(stream.forms), [""] * len(stream.forms)
    )
    for (first, end), sentences in zip(stream.spans, tagged, strict=True):
        starting = {t.start: (s, at) for s in sentences for at, t in enumerate(s)}
        for index in range(first, end):
            start, form = stream.starts[index], stream.forms[index]
            batch.tags[index] = ""
            if start in starting:
                sentence, at = starting[start]
                batch.tags[index] = _tag_of_span(sentence, at, start + len(form))
                batch.entities[index] = entity_type(sentence[at].entity)
    return batch


def _tag_of_span(sentence: Sentence, first: int, end: int) -> str:
    last = first
    while last + 1 < len(sentence) and sentence[last + 1].start < end:
        last += 1
    if sentence[last].start + len(sentence[last].form) != end:
        return ""
    if first == last:
        return _tag(sentence[first], sentence)
    # spaCy cuts "well-known" in three. The word takes the tag of the part that heads the rest.
    head = next(t for t in reversed(sentence[first : last + 1]) if not first <= t.head <= last)
    if head.relation in ("amod", "acomp") and head.upos != "PROPN":
        return "JJ"
    return (
        _tag(head, sentence) if head.upos in ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM") else ""
    )


def _tag(token: Token, sentence: Sentence) -> str:
    word, relation = token.form.lower(), token.relation
    if word in _WH_ADVERBS:
        return "WRB"
    if word in ("not", "n't"):
        return "NOT"
    match token.upos:
        case "VERB" | "AUX":
            return _verb_tag(token)
        case "NOUN":
            return "NNS" if "Plur" in token.feats else "NN"
        case "ADP" | "SCONJ":
            marks = relation == "mark" or (token.upos == "SCONJ" and relation != "prep")
            return "SCONJ" if marks else "RP" if relation == "prt" else "IN"
        case "PART":
            return "TO" if word == "to" else "POS" if word[0] == "'" else ""
        case "PRON" | "DET" if "Poss=Yes" in token.feats and relation == "poss":
            return "PRP$"
        case "PRON":
            relative = word == "that" and sentence[token.head].relation == "relcl"
            if word in _WH_PRONOUNS or relative or "PronType=Rel" in token.feats:
                return "WP"
            return "EX" if word == "there" else "PRP" if "Prs" in token.feats else "PRON"
        case "PUNCT" if word[0] in _PUNCTUATION and word != "...":
            return _PUNCTUATION[word[0]]
    return _PLAIN.get(token.upos, "FW")


def _verb_tag(token: Token) -> str:
    if token.upos == "AUX" and token.form.lower() in _MODALS and token.lemma != "have":
        return "MD"
    tag = "VBZ" if token.form == "'s" else verb_tag(token.feats)
    helps = token.lemma in ("have", "do", "get", "'ve", "'d", "'s") and "aux" in token.relation
    return f"AUX-{tag}" if helps or (token.lemma == "be" and token.upos == "AUX") else tag
