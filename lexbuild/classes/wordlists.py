"""The English words, slots and types that features count."""

PRONOUNS = ("i", "we", "you", "he", "she", "they")
"""Merlo and Stevenson's stand-in for animacy."""

VOLITIONAL_ADVERBS = tuple(
    """carefully deliberately intentionally purposely willingly voluntarily eagerly cautiously
    diligently busily patiently hastily hurriedly skillfully neatly meticulously painstakingly
    reluctantly""".split()
)

_ADVERBS = {
    "direction": """away back forward up down off out along about around round past home ahead aside
        over across by in on forth downstairs upstairs north south east west backward upward""",
    "speed": "quickly rapidly slowly swiftly fast briskly",
    "gradual": "gradually steadily progressively further slightly somewhat partially partly",
    "extent": """considerably significantly substantially greatly dramatically sharply markedly
        drastically severely seriously""",
    "intensity": "deeply so much very too quite rather little utterly more most less",
    "completion": "completely fully entirely thoroughly totally wholly",
    "esteem": "really truly dearly highly widely particularly especially always secretly bitterly",
    "suddenness": "suddenly abruptly instantly immediately",
    "skill": "well beautifully badly poorly properly freshly finely",
}
ADVERBS = {f"{name} adverbs": tuple(words.split()) for name, words in _ADVERBS.items()}

NOUN_SUFFIXES = ("er", "ing", "ion", "ment")


def derived_nouns(verb: str, suffix: str) -> set[str]:
    """The ways to spell it: *painter*, *writer*, *swimmer*; *creation*, *admiration*."""
    stems = {verb, verb.removesuffix("e"), verb + verb[-1]}
    endings = ("ion", "ation") if suffix == "ion" else (suffix,)
    return {stem + ending for stem in stems for ending in endings}


OBLIQUES = (
    "obl",
    *(
        f"obl:{word}"
        for word in """about across after against along around as at before between by down during
            for from in into like of off on onto out_of over past round through to toward under up
            with without""".split()
    ),
)

FIELDS = dict(
    zip(
        map(str, range(29, 44)),
        """body change cognition communication competition consumption contact creation emotion
        motion perception possession social stative weather""".split(),
        strict=True,
    )
)
"""WordNet's kinds of verb, by the numbers that its sense keys have."""

TYPES = tuple(
    """PERSON ORGANIZATION ANIMAL LOCATION BUILDING VEHICLE ARTIFACT CLOTHING FOOD SUBSTANCE PLANT
    NATURE BODY_PART DISEASE FEELING STATE QUALITY IDEA MESSAGE EVENT MONEY ASSET NUMBER TIME
    UNTYPED""".split()
)
