"""The only door to a stored lexicon, and the types that come through it."""

from lexbuild.classes.names import OTHER, PUBLISHED_FEATURES, UNCERTAIN, Method
from lexbuild.lexicon.catalogue import Catalogue
from lexbuild.lexicon.categories import Category, categorise
from lexbuild.lexicon.concordance import ALL, Concordance, Selection
from lexbuild.lexicon.conditions import Condition, folded, magnitude
from lexbuild.lexicon.documents import Documents, Spread
from lexbuild.lexicon.entry import (
    LEAST_SHARE,
    Alternation,
    Entry,
    Pattern,
    Roles,
    Sense,
    Structure,
    StructureArgument,
    Variant,
)
from lexbuild.lexicon.lexicon import Lexicon, built_in
from lexbuild.lexicon.lookup import Match
from lexbuild.lexicon.slots import Collocate, Slot, SlotType
from lexbuild.store.classes import Classification, Classifier, FeatureValue, Member, Point
from lexbuild.store.connection import claims_to_be_lexicon, is_database
from lexbuild.store.english import ENGLISH
from lexbuild.store.evidence import Example, Filled, Hit, Occurrence, Side
from lexbuild.store.marks import PARTICLE, Mark
from lexbuild.store.matching import Dependent
from lexbuild.store.opening import copies as migrated_copies
from lexbuild.store.provenance import Build, InputFile
from lexbuild.store.relations import AlternatingVerb, SimilarVerb
from lexbuild.store.saved_queries import SAVED_FUNCTIONS, SAVED_QUERIES
from lexbuild.store.schema import descriptions
from lexbuild.store.slots import Collocation, Role
from lexbuild.store.verbs import Verb

__all__ = [
    "ALL",
    "ENGLISH",
    "LEAST_SHARE",
    "OTHER",
    "PARTICLE",
    "PUBLISHED_FEATURES",
    "SAVED_FUNCTIONS",
    "SAVED_QUERIES",
    "UNCERTAIN",
    "AlternatingVerb",
    "Alternation",
    "Build",
    "Catalogue",
    "Category",
    "Classification",
    "Classifier",
    "Collocate",
    "Collocation",
    "Concordance",
    "Condition",
    "Dependent",
    "Documents",
    "Entry",
    "Example",
    "FeatureValue",
    "Filled",
    "Hit",
    "InputFile",
    "Lexicon",
    "Mark",
    "Match",
    "Member",
    "Method",
    "Occurrence",
    "Pattern",
    "Point",
    "Role",
    "Roles",
    "Selection",
    "Sense",
    "Side",
    "SimilarVerb",
    "Slot",
    "SlotType",
    "Spread",
    "Structure",
    "StructureArgument",
    "Variant",
    "Verb",
    "built_in",
    "categorise",
    "claims_to_be_lexicon",
    "descriptions",
    "folded",
    "is_database",
    "magnitude",
    "migrated_copies",
]
