"""Take a lexicon's content elsewhere: tables, norms, a dictionary, and a copy for sharing."""

from lexbuild.export.clauses import clauses_table
from lexbuild.export.dictionary import (
    Dictionary,
    DictionaryFormat,
    compile_dictionary,
    dictionary_text,
    save_dictionary,
)
from lexbuild.export.formats import Format, Table, lines, save
from lexbuild.export.norms import Norm, norms, norms_table
from lexbuild.export.sharing import share
from lexbuild.export.tables import (
    classes_table,
    expressions_table,
    fillers_table,
    senses_table,
    structures_table,
)

__all__ = [
    "Dictionary",
    "DictionaryFormat",
    "Format",
    "Norm",
    "Table",
    "classes_table",
    "clauses_table",
    "compile_dictionary",
    "dictionary_text",
    "expressions_table",
    "fillers_table",
    "lines",
    "norms",
    "norms_table",
    "save",
    "save_dictionary",
    "senses_table",
    "share",
    "structures_table",
]
