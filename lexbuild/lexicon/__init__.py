"""The only door to a stored lexicon, and the types that come through it."""

from lexbuild.classes.names import OTHER, PUBLISHED_FEATURES, UNCERTAIN, Method
from lexbuild.lexicon.catalogue import Catalogue
from lexbuild.lexicon.categories import Category, categorise
from lexbuild.lexicon.concordance import ALL, Concordance, Selection
from lexbuild.lexicon.conditions import Condition, folded, magnitude
from lexbuild.lexicon.documents import Documents, Spread
from lexbuild.lexicon.entry import LEAST_SHARE, Entry, EntryTree
from lexbuild.lexicon.lookup import Match
from lexbuild.lexicon.parts import (
    Alternation,
    Pattern,
    Roles,
    Sense,
    Structure,
    StructureArgument,
    Variant,
)
from lexbuild.lexicon.slots import Collocate, Slot, SlotType
from lexbuild.lexicon.stored import StoredLexicon, built_in
from lexbuild.store.classes import Classification, Classifier, FeatureValue, Member, Point
from lexbuild.store.connection import claims_to_be_lexicon, is_database
from lexbuild.store.evidence import Example, Filled, Hit, Occurrence, Side
from lexbuild.store.marks import PARTICLE, Mark
from lexbuild.store.matching import Dependent
from lexbuild.store.opening import ENGLISH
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
    "EntryTree",
    "Example",
    "FeatureValue",
    "Filled",
    "Hit",
    "InputFile",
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
    "StoredLexicon",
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
