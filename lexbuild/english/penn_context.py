"""The distinctions that UD makes and Penn tags do not, drawn from the neighbouring tags."""

from collections.abc import Sequence

from lexbuild.tokens import Sentence

_BE = frozenset("am are be been being is was were 'm 're 's".split())
_HAVE = frozenset("had has have having 'd 've".split())
_DO = frozenset("did do does".split())
_GET = frozenset("get gets getting got gotten".split())
_SUBORDINATORS = frozenset("although because if that though unless whereas whether while".split())
_ALSO_PREPOSITIONS = frozenset("after as before once since so till until".split())
_SUBJECTS = frozenset("he i it she there they we you".split())
_ADVERBS = frozenset({"RB", "RBR", "RBS"})
_NOMINAL = frozenset("CD DT EX JJ NN NNP NNPS NNS POS PRP PRP$".split())
_FINITE = frozenset({"MD", "VBD", "VBP", "VBZ"})


def refine(sentence: Sentence, tags: Sequence[str]) -> None:
    """Correct the UPOS of tokens that got it from `tags`; other tokens have "" there."""
    for at, (token, tag) in enumerate(zip(sentence, tags, strict=True)):
        word = token.form.lower()
        if tag.startswith("VB"):
            if word in _BE or _is_auxiliary(word, tags, at):
                token.upos = "AUX"
        elif tag == "TO":
            # "wants to leave", but "went to Rome"
            if _next_tag(tags, at, _ADVERBS) not in ("VB", ".", ",", ""):
                token.upos = "ADP"
        elif tag == "IN":
            if _opens_clause(word, sentence, tags, at):
                token.upos = "SCONJ"
        elif tag == "RP":
            token.feats = "PartType=Vbp"
        elif tag == "RB" and word in ("not", "n't"):
            token.upos = "PART"
        elif tag == "WDT" and word in ("that", "which") and at and tags[at - 1] != "VB":
            # "the car that she bought"
            token.upos, token.feats = "PRON", "PronType=Rel"
        elif tag == "DT" and _next_tag(tags, at, frozenset()) in (*_FINITE, "IN", ".", ","):
            # "This melted."
            token.upos = "PRON"


def _next_tag(tags: Sequence[str], at: int, passing: frozenset[str]) -> str:
    return next((tag for tag in tags[at + 1 : at + 8] if tag not in passing), "")


def _is_auxiliary(word: str, tags: Sequence[str], at: int) -> bool:
    """As in "has never left", "Did the boy leave?" and "got fired"; not "had the car washed"."""
    inverted = not at or tags[at - 1] in ("WP", "WRB", "``")
    if word in _DO:
        return _next_tag(tags, at, _ADVERBS | _NOMINAL) == "VB"
    if word in _HAVE or word in _GET:
        passing = _ADVERBS | _NOMINAL if inverted and word in _HAVE else _ADVERBS
        return _next_tag(tags, at, passing) == "VBN"
    return False


def _opens_clause(word: str, sentence: Sentence, tags: Sequence[str], at: int) -> bool:
    """As in "because it rained" and "after he left"; not "because of rain" or "after lunch"."""
    following = sentence[at + 1].form.lower() if at + 1 < len(sentence) else ""
    if word in _SUBORDINATORS:
        return following != "of"
    return word in _ALSO_PREPOSITIONS and (
        following in _SUBJECTS or _next_tag(tags, at, _NOMINAL) in _FINITE
    )
