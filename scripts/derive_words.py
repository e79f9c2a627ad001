"""Derive lexbuild/english/words.txt.gz, the English words that are written without a hyphen.

python -m scripts.derive_words WORDNET
"""

import gzip
import sys
from itertools import chain
from pathlib import Path

from lexbuild.english.function_words import FUNCTION_WORDS
from lexbuild.english.hyphens import TABLE
from lexbuild.english.nouns import OPEN_PRONOUNS, PERSONAL_PRONOUNS
from scripts.dictionaries import lemminflect, wordnet

# The dictionaries hold only the open classes.
OTHER_WORDS = """
    a against among anything because before cannot everything for in itself nothing on onto
    something toward towards until upon whereas whether whichever within without yourselves
    """.split()


def main(folder: Path) -> None:
    words = {*FUNCTION_WORDS, *OPEN_PRONOUNS, *PERSONAL_PRONOUNS, *OTHER_WORDS}
    for paradigm in chain(wordnet(folder), lemminflect()):
        words.update([paradigm.lemma], *paradigm.columns)
    TABLE.write_bytes(
        gzip.compress("\n".join(sorted(filter(str.isalpha, words))).encode(), mtime=0)
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
