"""Part the words that spaCy's UD models leave in one token: "trata-se", "farlo", "disso".

Such a token has the features of all its words, and as a rule their lemmas: "tratar se".
"""

import re

from lexbuild.tokens import ROOT, Sentence, Token, feature, word_starts

_OF_THE_PRONOUN = ("Case", "Clitic", "PronType", "Reflex")
_REFLEXIVE = ("se", "si")
_DATIVE = ("gli", "lhe", "lhes")
# Portuguese sets its clitics off with a hyphen, so they show where the lemmatizer has failed.
_HYPHENATED = re.compile(
    r"(\w+)-(se|me|te|nos|vos|lhes?|[ln]?[oa]s?)(-(?:ei|ás?|emos|ão|ia[sm]?|íamos))?", re.IGNORECASE
)
_SPANISH_CLITIC = "l[aeo]s?|[mts]e|nos"  # Its lemma does not spell it: "dándole" is "dar él".
_INFINITIVES = {"á": "ar", "ê": "er", "í": "ir", "i": "ir", "ô": "or"}
_IRREGULAR = {"dir": "dizer", "far": "fazer", "por": "pôr", "trar": "trazer"}


def from_merged(sentence: Sentence) -> None:
    for index in reversed(range(len(sentence))):
        token = sentence[index]
        first, *others = token.lemma.split() or [""]
        verbal = token.upos in ("VERB", "AUX")
        if verbal and (parts := _HYPHENATED.fullmatch(token.form)):
            token.lemma = _infinitive(parts) or (first if others else parts[1].lower())
            _insert(sentence, index + 1, _clitic(sentence, index, parts[2], parts.start(2)))
            token.form = parts[1]
        elif not others or " " in token.form:
            continue
        elif verbal:
            token.lemma, offset = first, _clitic_start(token.form, others[-1])
            _insert(sentence, index + 1, _clitic(sentence, index, others[-1], offset))
            token.form = token.form[:offset] or token.form
        elif token.relation.startswith(("obl", "obj", "iobj", "nmod", "advmod")):  # "falou disso"
            token.lemma = others[-1]
            token.relation = "obl" if token.relation == "advmod" else token.relation
            _insert(sentence, index, Token(first, token.start, first, "ADP", "", "", index, "case"))
            offset = word_starts(token.form, [first, token.lemma])[1]
            token.form, token.start = token.form[offset:], token.start + offset
        elif token.relation in ("case", "mark"):  # "na casa"
            token.lemma, token.upos = first, "ADP"
        elif token.relation == "fixed":  # "apesar da chuva"
            token.form = token.lemma = first


def _clitic_start(whole: str, lemma: str) -> int:
    found = re.search(rf"(?:{re.escape(lemma)}|{_SPANISH_CLITIC})$", whole, re.IGNORECASE)
    return found.start() if found else max(len(whole) - len(lemma), 0)


def _insert(sentence: Sentence, at: int, word: Token) -> None:
    sentence.insert(at, word)
    for token in sentence:
        token.head += token.head >= at


def _infinitive(parts: re.Match[str]) -> str:
    """The one that shows in "vendê-lo" and "vender-se-á", or nothing."""
    stem = parts[1].lower()
    if parts[2].lower() in ("lo", "la", "los", "las") and stem[-1] in _INFINITIVES:
        stem = stem[:-1] + _INFINITIVES[stem[-1]]
    elif not parts[3]:
        return ""
    return _IRREGULAR.get(stem, stem)


def _clitic(sentence: Sentence, host: int, word: str, offset: int) -> Token:
    """It takes its own features from its host. That of an auxiliary is the main verb's."""
    token, lemma = sentence[host], word.lower()
    pairs = token.feats.split("|")
    own = [pair for pair in pairs if pair.startswith(_OF_THE_PRONOUN)]
    if "Fin" not in token.feats:  # An infinitive has no person of its own.
        own += [pair for pair in pairs if pair.startswith(("Number", "Person"))]
    elif lemma in ("me", "nos"):
        own += ["Person=1", "Number=Sing" if lemma == "me" else "Number=Plur"]
    dative = lemma in _DATIVE or feature(token.feats, "Case") == ("Dat",)
    relation = "expl" if lemma in _REFLEXIVE else "iobj" if dative else "obj"
    token.feats = "|".join(pair for pair in pairs if not pair.startswith(_OF_THE_PRONOUN))
    head = token.head if token.relation.startswith("aux") and token.head != ROOT else host
    feats = "|".join(sorted(own + ["Reflex=Yes"] * (lemma in _REFLEXIVE)))
    return Token(word, token.start + offset, lemma, "PRON", feats, "", head, relation)
