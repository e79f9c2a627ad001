"""What the proofreader says of a sentence: at which words it seems to have gone wrong, and how."""

from enum import StrEnum
from typing import NamedTuple


class Slip(StrEnum):
    """Each is marked on one word, which is in brackets here."""

    OTHER_PREPOSITION = "other-preposition"
    """It depends [of] the weather."""
    NEEDLESS_WORD = "needless-word"
    """They discussed [about] it."""
    LOST_WORD = "lost-word"
    """A preposition should follow: We [listen] music."""
    LOST_PHRASE = "lost-phrase"
    """A noun should follow: It rose [by] in May."""
    PLACEHOLDER = "placeholder"
    """They expect [None] in May."""
    OTHER_VERB = "other-verb"
    """She [informed] that it was late."""
    OTHER_NOUN = "other-noun"
    """The farmer ate the [idea]."""
    SWAP = "swap"
    """The plan [approved] the board."""
    OTHER_FORM = "other-form"
    """She enjoys to [swim]."""
    OTHER_VOICE = "other-voice"
    """It was [happened]."""


class Suspicion(NamedTuple):
    """Of one word. Its probabilities are for text in which every other sentence has a slip."""

    slips: dict[Slip, float]
    prepositions: dict[str, float]
    """Which one was meant, if this is another or one should follow it."""
