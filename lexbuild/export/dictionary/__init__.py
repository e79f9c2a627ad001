"""Publish entries as a dictionary: DMLex, TEI Lex-0 or one HTML page."""

from lexbuild.export.dictionary.articles import Dictionary
from lexbuild.export.dictionary.compiling import compile_dictionary
from lexbuild.export.dictionary.formats import DictionaryFormat, dictionary_text, save_dictionary

__all__ = [
    "Dictionary",
    "DictionaryFormat",
    "compile_dictionary",
    "dictionary_text",
    "save_dictionary",
]
