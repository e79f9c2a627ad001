"""Copy into a draft the part of a lexicon that cannot give its corpus away.

`sharing.sql` lists that part. The counts of slots and types stay whole.
"""

import re
from importlib import resources

from lexbuild.clauses.clause import Word, marker
from lexbuild.english import wordnet
from lexbuild.english.function_words import FUNCTION_WORDS
from lexbuild.english.grammar import PARTICLES
from lexbuild.model.types import class_name, named_members
from lexbuild.store import provenance, vocabulary
from lexbuild.store.common_words import CommonWords, common_words
from lexbuild.store.connection import Store
from lexbuild.store.draft import Draft
from lexbuild.summary.phrases import PLACEHOLDERS

_QUERY = re.compile(r"^-- (\w+)\n(SELECT.*?);$", re.MULTILINE | re.DOTALL)
_NAME = re.compile(r"[^\s,()\[\]]+")


def copy_model(store: Store, draft: Draft) -> None:
    draft.create()
    _define_functions(store, common_words(store))
    listed = resources.files(__package__).joinpath("sharing.sql").read_text(encoding="utf-8")
    for table, query in _QUERY.findall(listed):  # Parents come before their children.
        draft.insert(table, store.stream(query))
        delete_orphans(draft, table)


def delete_orphans(store: Store, name: str) -> None:
    """The rows of a table that refer to a row that is not there."""
    table = store.db.table(name)
    for key in table.foreign_keys:
        table.delete_where(
            f"{key.column} NOT IN (SELECT {key.other_column} FROM {key.other_table})"
        )


def _define_functions(store: Store, common: CommonWords) -> None:
    """Those that `sharing.sql` calls. Several fillers are parted by tabs, and slots by spaces."""
    fillers = {word.lemma for word in common.words} | common.bases | FUNCTION_WORDS
    fillers |= {*vocabulary.names(store, "types"), "_", ""}
    language = provenance.language(store)
    fillers |= {language.gerund(word.lemma) for word in common.words if word.kind == "GERUND"}
    markers = (word for slot in common.slots for word in marker(slot).split())
    harmless = {*fillers, *common.forms, *markers, *PARTICLES, *PLACEHOLDERS}
    slots = store.rows("SELECT name, 'obl:' || id FROM slots")
    rare_slots = {name: number for name, number in slots if name not in common.slots}
    new_names = rare_slots | _new_class_names(store, common)

    def only_fillers(words: str) -> str:
        return "\t".join(word for word in words.split("\t") if word in fillers)

    def is_phrase(text: str | None) -> bool:
        words = (text or "").split()
        return all(word in harmless or language.singular(word) in fillers for word in words)

    def renamed(text: str) -> str:
        return _NAME.sub(lambda name: new_names.get(name[0], name[0]), text)

    define = store.connection.create_function
    define("is_word", 2, lambda lemma, kind: Word(lemma, kind) in common.words)
    define("is_verb", 1, lambda lemma: lemma in common.verbs)
    define("in_wordnet", 1, wordnet.verbs().__contains__)
    define("is_sense", 1, lambda key: wordnet.synset_of(key) is not None)
    define("is_phrase", 1, is_phrase)
    define("is_form", 1, lambda form: form in common.forms)
    define("are_fillers", 1, lambda words: fillers.issuperset(words.split("\t")))
    define("only_fillers", 1, only_fillers)
    define("has_rare_slot", 1, lambda names: any(name in rare_slots for name in names.split()))
    define("renamed", 1, renamed)


def _new_class_names(store: Store, common: CommonWords) -> dict[str, str]:
    """A withheld word in the name of an induced class gives way to the class's number."""
    new = {}
    for number, old in enumerate(vocabulary.names(store, "types"), 1):
        if named := named_members(old):
            members = store.rows("SELECT lemma, kind FROM word_types WHERE type = ?", old)
            shared = {lemma.upper() for lemma, kind in members if Word(lemma, kind) in common.words}
            if not shared.issuperset(named):
                new[old] = class_name([*filter(shared.__contains__, named), str(number)])
    return new
