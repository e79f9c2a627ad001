"""Find names, dates, times, money and numbers, by patterns over one letter for each token."""

import re

import numpy as np
from numpy.typing import NDArray

from lexbuild_regex.tags import INDEX

_WORDS = {
    # Clues that count only in a name.
    "T": "Mr Mrs Ms Miss Dr Prof Professor Sir Lady Lord Madame Mme Mlle Monsieur Messrs Aunt Uncle"
    " King Queen Prince Princess Duke Emperor Pope President Senator Sen Rep Governor Gov Judge"
    " Mayor Captain Capt Colonel Col General Gen Lt Sgt Rev Father Bishop Chancellor Doctor",
    "C": "Inc Corp Co Ltd LLC Bros Company Corporation Group Bank University College School Academy"
    " Institute Association Society Council Committee Commission Department Ministry Agency Bureau"
    " Party Court Congress Senate Parliament Army Navy Airlines Foundation Museum Hospital Club"
    " Board Office Organization Organisation Motors Industries Systems Press Times Church League",
    "G": "River Lake Sea Ocean Bay Gulf Island Islands Mount Mt Mountain Mountains Valley Desert"
    " Street Road Avenue Ave Blvd Square Park City County Province Republic Kingdom States Coast"
    " Beach Bridge Airport Station Harbour Harbor Canal Peninsula",
    "B": "New North South East West San Los Las Fort Port Cape",
    "M": "January February March April May June July August September October November December"
    " Jan Feb Apr Jun Jul Aug Sep Sept Oct Nov Dec",
    # Clues that count under any tag.
    "d": "monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays"
    " thursdays fridays saturdays sundays yesterday today tomorrow christmas easter",
    "h": "noon midnight tonight",
    "a": "am a.m pm p.m o'clock",
    "u": "day days week weeks month months year years decade decades century centuries",
    "i": "second seconds minute minutes hour hours",
    "$": "$ £ € ¥",
    "c": "dollar dollars cent cents euro euros pound pounds shilling shillings pence guineas yen"
    " francs rupees pesos bucks",
    "%": "% percent",
    "f": "of",
    "&": "& de van von",
    ",": ",",
}
_CLUES = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_NAMED = {"PERSON": "P", "ORGANIZATION": "O", "LOCATION": "L"}
_KINDS = {letter: kind for kind, letter in _NAMED.items()}
_NUMERAL = re.compile(r"(?P<y>1\d{3}|20\d\d)|(?P<d>\d{3}0s|\d\d?/\d\d?/\d{2,4})|(?P<k>\d\d?:\d\d)")

# N is any other name, and 9 any other number.
_ENTITY = re.compile(
    r"""(?=[^.,f&]) (?:
      (?P<MONEY> \$ [9y]{1,3} | [9y]{1,3} c )                      # $ 5 million; ten dollars
    | (?P<TIME> [9k]a | [kh] | 9{1,3} i )                          # 5 p.m.; 10:30; two hours
    | (?P<DATE> (?:9f?)? M (?![NPOL]) 9? (?:,?y)? | 9{1,3} u | [dy](?!%) )  # 4 May 1990; Monday
    | (?P<NUMBER> [9y]++ %? )
    | (?P<name> [TCGBMNPOL]++ (?: (?:&|(?<=[CG])f) [TCGBNPOL]++ )*+ )  # Bank of Spain
    )""",
    re.VERBOSE,
)


def clue(form: str, named: str) -> str:
    """The letter for a form, given the kind of thing that the word list says it names."""
    word = form.removesuffix(".")
    numeral = _NUMERAL.fullmatch(form) if form[0].isdigit() else None
    letter = numeral.lastgroup if numeral else _CLUES.get(word) or _CLUES.get(word.lower())
    return letter or _NAMED.get(named, ".")


def _letters_by_tag() -> NDArray[np.uint8]:
    """The letter for each tag and clue: "May" is a month only as a name, "am" a time as no verb."""
    letters = np.tile(np.arange(128, dtype=np.uint8), (len(INDEX), 1))
    letters[:, list(b"TCGBMPOL")] = ord(".")
    letters[INDEX["AUX-VBP"]] = ord(".")
    letters[INDEX["NNP"]] = np.arange(128)
    letters[INDEX["NNP"], list(b".uic")] = ord("N")
    letters[INDEX["CD"], ord(".")] = ord("9")
    return letters


_LETTERS = _letters_by_tag()


def entities(clues: NDArray[np.uint8], tags: NDArray[np.intp]) -> list[str]:
    """The entity type of each token, or ""."""
    types = [""] * len(tags)
    for match in _ENTITY.finditer(_LETTERS[tags, clues].tobytes().decode()):
        kind = match.lastgroup or ""
        start, end = match.span()
        types[start:end] = [_kind_of_name(match[0]) if kind == "name" else kind] * (end - start)
    return types


def _kind_of_name(letters: str) -> str:
    head = letters.partition("f")[0][-1]
    if head in "CG":  # Ford Motor Company; Gulf of Mexico
        return "ORGANIZATION" if head == "C" else "LOCATION"
    if "T" in letters or letters[0] == "P":  # Dr. Paris; George Washington
        return "PERSON"
    if letters[0] in "GB":  # Lake Victoria; New York
        return "LOCATION"
    return _KINDS.get(head, "ORGANIZATION" if "O" in letters else "")
