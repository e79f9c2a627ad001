"""The English words that the clause reader must recognise."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


RELATIVE_PRONOUNS = word_set("that which who whom")
POSSESSIVES = word_set("my our your his her its their")
QUESTION_WORDS = word_set(
    "how however if what whatever when where whether which whichever who whoever whom whose why"
)
GAP_MARKERS = word_set("as how than what whatever which whom")
NOT_ADVERBS = word_set("n't never no not how when whenever where wherever why")

ADVERBIAL_ANTECEDENTS = word_set(
    "day evening hour instant minute moment month morning night place reason time way week year"
)
"""In "the day she left", the noun is not what she left."""

PARTITIVES = word_set(
    """
    all amount another any both bunch couple dozen each either few half handful hundred kind little
    lot majority many million more most much neither none number one pair part percent piece plenty
    portion rest series several some sort thousand type variety %
    """
)
"""In "some of the shares", the second noun says what is meant."""

QUANTIFIERS = word_set("enough less little many more most much")
"""In "spent too much", the adjective does a pronoun's work."""

SUBJECT_CONTROL = word_set("promise vow")
"""In "promised him to go", the subject goes, not the object."""

OBJECT_CONTROL_PREPOSITIONS = word_set("for from into of")
"""In "kept her from leaving", the object leaves."""

TOUGH_ADJECTIVES = word_set(
    """
    dangerous difficult easy fun good hard important impossible interesting necessary nice pleasant
    possible safe simple tough worth
    """
)
"""In "the book is hard to read", the subject is not the reader."""

PARTICLES = word_set(
    """
    about across ahead along apart around aside away back by down forth forward in off on out over
    round through together up
    """
)

COMPARATIVES = word_set("but except than")
"""Taggers call these prepositions, but their phrases belong to a comparison, not to the verb."""

SPATIAL_PREPOSITIONS = word_set(
    """
    above across against along among around at before behind below beneath beside between beyond by
    down from in inside into near off on onto out_of outside over past round through throughout to
    toward under up within
    """
)

PREPOSITION_VARIANTS = {
    "amidst": "amid",
    "amongst": "among",
    "on_to": "onto",
    "till": "until",
    "towards": "toward",
    "unto": "to",
    "upon": "on",
}
"""These share a slot, so that "rely upon" is evidence for "rely on"."""
