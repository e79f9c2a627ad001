"""Group a sentence's letters into flat phrases, and attach each word to its phrase's head.

A phrase has a kind, again one letter:

    N noun phrase   n I, she        o me, herself   X there       J adjective   R adverb
    P prepositional phrase          F of-phrase     I lone preposition          K particle
    V finite verbs  A lone auxiliary  T infinitive  B base form   G -ing form   E participle
    C because, that H when, how     W who, whose dog              Y in which
    & and           , comma         ; semicolon     Q a quotation's edge        ? other
"""

import re
from dataclasses import dataclass
from functools import lru_cache

# Every repeat is bounded, so matching is linear in the length of the sentence.
_MODIFIER = r"(?:r{0,2}j(?:(?:,&?|&)(?=r?j))?|r?b|[m$])"
_NOUNS = (
    rf"(?:(?<=[ds])p{{1,3}}(?=j|mn))?{_MODIFIER}{{0,8}}+"
    r"(?:[np]{0,7}n(?=p{1,3}r?[VMAF])|[np]{1,8}+)"  # "the book | Ida wrote"
    r"(?:m(?:,m)?(?![jnpm]))?"  # May 5, 1990
)
_NOMINAL = (
    rf"(?:[gdsS]{{0,3}}+(?:{_NOUNS}(?:'(?:{_NOUNS})?){{0,3}}"  # all the king's horses
    r"|[bj]{0,3}\$?m{1,4}(?:p{1,2}m?)?)"  # $ 5 million
    rf"|[ey](?:'{_NOUNS})?|og(?![dsjnp])|[io]"  # today's news; them all
    rf"|[gdsS]{{1,3}}{_MODIFIER}{{0,3}})"  # the rich
)
_PREPOSITION = r"(?:[uac]f|[DS][af]|aa?|[uf])"
_VERBS = r"(?:[MAKFINH][r~g]{0,3}+(?=[AINHVBGE])){0,4}(?:[VBGE]|[MAKFINH]~?)"
_PHRASE = re.compile(
    rf"""
      [&VBGEiwxqk] | [,.;](?!")                      # most phrases, which the rest finds slowly
    | [af]?+[ds]?+j?+(?:nn?+|pp?+)(?![npmj'])
    | ^a(?:d?j?n(?=p)|p?m)(?=[jnp]{{1,4}}r?[VFAM])   # "In 1990 | Congress met"
    | {_PREPOSITION} (?: {_NOMINAL} | w | z{_NOUNS} )
    | (?:z|hj){_NOUNS} | [gdemj]fw                   # whose dog; how many dogs; some of which
    | (?:~?t|(?<=[ienp])g)? [r~]{{0,3}}+ {_VERBS}
    | {_NOMINAL}
    | [r~]{{0,3}}j | h[jr] | r?c[cq]? | [Dac]f
    | [,.;]"[,.]? | "[,.] | .
    """,
    re.VERBOSE,
)
# Letters that their neighbours change. Each branch starts with the letter, which is what lets the
# search skip quickly over the rest.
_RESPELT = re.compile(
    r"""[GEukbTLlZOQt] (?:
      # A participle where an adjective would stand: "the rising tide", "of badly broken glass".
      (?P<j> (?<=[GE]) (?=[jnp]|[,&][jGE][np]) (?: (?<=[ds'].) | (?<=[ds][rj].) | (?<=^E)
             | (?<=[afmVBG]E) | (?<=[af'][jr]E) | (?<=[afds][jr][jr]E) ) )
    | (?P<k> (?<=u) (?!f) (?: (?<=[VBGE].) | (?<=[VBGE][oe].) ) )  # gave up hope; gave it up today
    | (?P<u> (?<=k) (?=f) )                                        # jumped out of the box
    | (?P<r> (?<=b) (?!\$?m) )                                     # nearly fell; not "nearly ten"
    | (?P<b> (?<=[jr]T) (?=\$?m) )                                 # more than ten
    | (?P<c> (?<=T) (?=[itG]) )                                    # more than he had
    | (?P<a> (?<=T) | (?<=t) (?=[dsnpmjoey$]) )                    # than me; to town
    | (?P<A> (?<=[Ll]) (?=[r~g]{0,3}[EN]) )                        # has not left
    | (?P<K> (?<=Z) (?=[r~g]{0,3}[EN]) )                           # having left
    | (?P<M> (?<=O) (?=~|[ie]r?B) )                                # did not; did he leave
    | (?P<w> (?<=[np]Q) (?=[VMAFLO]) )                             # the dog that barked
    | (?P<V> (?<=[LO]) ) | (?P<B> (?<=l) ) | (?P<G> (?<=Z) ) | (?P<d> (?<=Q) )
    )""",
    re.VERBOSE,
)

_INNER_RELATIONS = {
    letter: relation
    for relation, letters in {
        "det": "dgSz",
        "nmod:poss": "s",
        "amod": "j",
        "compound": "npey$",
        "nummod": "m",
        "advmod": "r~hb",
        "case": "afuD'",
        "mark": "tcq",
        "cc": "&",
        "aux": "MAKFINH",
        "punct": ',;."()-',
    }.items()
    for letter in letters
}
_LONE_KINDS = {
    letter: kind
    for kind, letters in {
        "n": "i",
        "o": "o",
        "X": "x",
        "R": "r~D",
        "I": "afu",
        "K": "k",
        "C": "cq",
        "H": "h",
        "W": "wz",
        "&": "&",
        ",": ",-",
        ";": ";.",
        "?": "?t'()\"",
    }.items()
    for letter in letters
}


@dataclass(frozen=True, slots=True)
class Phrase:
    """What a run of letters is. Offsets count from its first word."""

    letters: str
    kind: str
    head: int
    steps: tuple[int, ...]
    """How far each word is from the word that it depends on; 0 for the head."""
    relations: tuple[str, ...]
    passive: bool


def phrases(letters: str) -> list[Phrase]:
    """The phrases that together make up `letters`."""
    return list(map(_analyse, _PHRASE.findall(_RESPELT.sub(_new_letter, letters))))


def _new_letter(match: re.Match[str]) -> str:
    return match.lastgroup or match[0]


@lru_cache(maxsize=1 << 14)
def _analyse(letters: str) -> Phrase:
    kind, head = _kind_and_head(letters)
    heads = [head] * len(letters)
    relations = [_INNER_RELATIONS.get(letter, "dep") for letter in letters]
    if relations[head] != "punct":
        relations[head] = "dep"
    if kind in "PFYI" and re.match("[uac]f|[DS][af]", letters):  # out of; such as
        heads[1], relations[1] = 0, "fixed"
        relations[0] = "case"
    start = len(letters) - len(letters.lstrip("afuDc"))
    for owner in re.finditer(".(?='.)", letters[: head + 1]):  # the king 's horses
        heads[start : owner.end() + 1] = [owner.start()] * (owner.end() + 1 - start)
        heads[owner.start()], relations[owner.start()] = head, "nmod:poss"
        start = owner.end() + 1
    passive = re.search("([FINH])[r~g]*[EV]$", letters)
    if passive:
        relations[passive.start()] = "aux:pass"
    steps = tuple(to - at for at, to in enumerate(heads))
    lone_participle = kind == "E" and letters[head] == "E"
    return Phrase(letters, kind, head, steps, tuple(relations), bool(passive) or lone_participle)


def _kind_and_head(letters: str) -> tuple[str, int]:
    last = len(letters) - 1
    if verbs := re.search("[MAKFINHVBGE]+(?:.*[MAKFINHVBGE])?", letters):
        first = verbs[0][0]
        kind = "G" if first in "KH" else {"I": "B", "N": "E"}.get(first, first)
        if first in "MAF":
            kind = "A" if verbs[0] in "MA" else "V"
        return "T" if "t" in letters else kind, verbs.end() - 1
    if len(letters) == 1 and letters in _LONE_KINDS:
        return _LONE_KINDS[letters], 0
    for kind, pattern, head in (
        ("Q", '[,.;]"[,.]?|"[,.]', 0),
        ("J", "[r~]*j", last),
        ("H", "h[jr]", last),
        ("C", "r?c[cq]?", letters.find("c")),
        ("I", "[Dac]f", 0),
        ("W", "[gdemj]fw", 0),
    ):
        if re.fullmatch(pattern, letters):
            return kind, head
    head = max(map(letters.rfind, "npo"))
    head = (
        head
        if head >= 0
        else letters.find("$")
        if "$" in letters
        else len(letters.rstrip(",&")) - 1
    )
    asks = re.search("[wzh]", letters)
    if re.match(_PREPOSITION, letters):
        return "Y" if asks else "F" if letters[0] == "f" else "P", head
    return "W" if asks else "N", head
