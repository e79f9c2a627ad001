"""Write lexbuild/english/lemmas.tsv: every verb, and the forms that suffix rules get wrong.

pip install lemminflect
python -m scripts.derive_lemmas WORDNET_FOLDER
"""

import sys
from collections import Counter
from pathlib import Path

from lexbuild.english.lemmas import TABLE, singular_by_rule, verb_by_rule
from scripts.dictionaries import Paradigm, lemminflect, wordnet

HEADER = """\
# UPOS, lemma, and its forms that suffix rules get wrong. Made by scripts/derive_lemmas.py from
# LemmInflect 0.2.3 (MIT, Brad Jascob; from the SPECIALIST Lexicon of the US National Library of
# Medicine) and WordNet 3.0 (Copyright 2006 by Princeton University; WordNet licence).
"""
SUPPLETIVE = [
    Paradigm("VERB", "be", [["am", "are", "is", "was", "were", "been", "being"]]),
    Paradigm("ADJ", "good", [["better", "best"]]),
    Paradigm("ADJ", "bad", [["worse", "worst"]]),
]
# Each is also listed as a rare inflection of another word, or is only ever plural.
OWN_LEMMAS = {
    "VERB": "feed seed wed bed",
    "NOUN": "people data media opera news series species means clothes physics politics economics"
    " mathematics ethics thanks headquarters",
    "ADJ": "more most less least further later latter upper inner outer",
    "ADV": "more most less least further later rather",
}


def tagged_counts(folder: Path) -> Counter[str]:
    """How often each verb occurs in WordNet's sense-tagged texts."""
    counts: Counter[str] = Counter()
    for line in (folder / "cntlist.rev").read_text(encoding="utf-8").splitlines():
        key, _, count = line.split()
        if "%2:" in key:
            counts[key.partition("%")[0]] += int(count)
    return counts


def main(folder: Path) -> None:
    counts = tagged_counts(folder)
    # The first paradigm to claim a form keeps it: "singing" is of "sing", not of "singe".
    common = sorted(lemminflect(), key=lambda paradigm: -counts[paradigm.lemma])
    paradigms = [*SUPPLETIVE, *common, *wordnet(folder)]
    owner = {(upos, word): word for upos, words in OWN_LEMMAS.items() for word in words.split()}
    for paradigm in paradigms:
        for form in (form for column in paradigm.columns for form in column):
            # The paradigm of "over-come" also lists "overcame", which is of "overcome".
            lemma = paradigm.lemma if "-" in form else paradigm.lemma.replace("-", "")
            if form != lemma:
                owner.setdefault((paradigm.upos, form), lemma)
    for paradigm in common:
        owner.setdefault((paradigm.upos, paradigm.lemma), paradigm.lemma)

    verbs = {paradigm.lemma for paradigm in paradigms if paradigm.upos == "VERB"}
    rules = {"VERB": lambda form: verb_by_rule(form, verbs), "NOUN": singular_by_rule}
    rows: dict[tuple[str, str], list[str]] = {("VERB", verb): [] for verb in verbs}
    for (upos, form), lemma in sorted(owner.items()):
        if rules.get(upos, str)(form) != lemma:
            rows.setdefault((upos, lemma), []).append(form)
    lines = ("\t".join([*key, *forms]) + "\n" for key, forms in sorted(rows.items()))
    TABLE.write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
