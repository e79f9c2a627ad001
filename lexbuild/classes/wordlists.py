"""The English words, slots and types that features count."""

PRONOUNS = ("i", "we", "you", "he", "she", "they")
"""Merlo and Stevenson's stand-in for animacy."""

VOLITIONAL_ADVERBS = tuple(
    """carefully deliberately intentionally purposely willingly voluntarily eagerly cautiously
    diligently busily patiently hastily hurriedly skillfully neatly meticulously painstakingly
    reluctantly""".split()
)

SUBJECT_PRONOUNS = {
    "first-person subjects": ("i", "we"),
    "neuter subjects": ("it", "this", "that", "what"),
}
OBJECT_PRONOUNS = {
    "personal objects": ("him", "me", "us", "you", "her"),
    "neuter objects": ("it", "this", "that"),
    "reflexive objects": (
        "himself",
        "herself",
        "myself",
        "yourself",
        "ourselves",
        "themselves",
        "itself",
    ),
}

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


PATHS = frozenset(
    f"obl:{word}"
    for word in """across along around down into off onto out_of over past round through toward
        up""".split()
)
OBLIQUES = (
    "obl",
    *sorted(PATHS),
    *(
        f"obl:{word}"
        for word in """about after against as at before between by during for from in like of on to
            under with without""".split()
    ),
)

TYPES = tuple(
    """PERSON ORGANIZATION ANIMAL LOCATION BUILDING VEHICLE ARTIFACT CLOTHING FOOD SUBSTANCE PLANT
    NATURE BODY_PART DISEASE FEELING STATE QUALITY IDEA MESSAGE EVENT MONEY ASSET NUMBER TIME
    UNTYPED""".split()
)
