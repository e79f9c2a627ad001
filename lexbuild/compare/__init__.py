"""Compare two verbs, one verb in two lexicons or in the parts of one, or two whole lexicons."""

from lexbuild.compare.keywords import MIN_KEYWORD_COUNT, Keyword, Keywords, compare_keywords
from lexbuild.compare.lexicons import (
    MIN_COUNT,
    LexiconComparison,
    VerbShift,
    caveats,
    compare_lexicons,
)
from lexbuild.compare.profile import Difference, frame_of
from lexbuild.compare.statistics import Contrast
from lexbuild.compare.subcorpora import (
    MOST_PARTS,
    Breakdown,
    Frequency,
    Part,
    Rate,
    Series,
    compare_by,
    documents_of,
    parts_of,
)
from lexbuild.compare.verbs import SlotContrast, VerbComparison, compare_across, compare_verbs

__all__ = [
    "MIN_COUNT",
    "MIN_KEYWORD_COUNT",
    "MOST_PARTS",
    "Breakdown",
    "Contrast",
    "Difference",
    "Frequency",
    "Keyword",
    "Keywords",
    "LexiconComparison",
    "Part",
    "Rate",
    "Series",
    "SlotContrast",
    "VerbComparison",
    "VerbShift",
    "caveats",
    "compare_across",
    "compare_by",
    "compare_keywords",
    "compare_lexicons",
    "compare_verbs",
    "documents_of",
    "frame_of",
    "parts_of",
]
