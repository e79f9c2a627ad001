"""Copy a lexicon's model into a draft, without anything that could give its corpus away.

A word goes along only if it is plainly a common one. The counts of types stay whole.
"""

import re
from collections.abc import Iterator

from lexbuild.clauses.clause import Word
from lexbuild.english.function_words import FUNCTION_WORDS
from lexbuild.english.lemmas import is_verb
from lexbuild.english.nouns import is_noun
from lexbuild.model.types import class_name, named_members
from lexbuild.store import provenance, vocabulary
from lexbuild.store.connection import Store
from lexbuild.store.draft import Draft
from lexbuild.store.schema import descriptions

LEAST_SENTENCES = 3
EVIDENCE = (
    *("documents", "metadata", "user_metadata"),
    *("sentences", "clauses", "dependents", "example_pairs"),
)

_SPELT_OUT = re.compile(r"'?(?:[^\W\d_]|[\u0300-\u1cff])+(?:[-' ](?:[^\W\d_]|[\u0300-\u1cff])+)*")
_NEVER_COMMON = re.compile(r"name.*|PERSON|DATE|MONEY|NUMBER")

# Each groups the clauses or dependents that speak for something, so that sentences can be counted.
_SIGHTINGS = {
    "word": """SELECT word_id FROM clauses CROSS JOIN sentences ON sentences.id = sentence_id
        CROSS JOIN dependents AS d ON clause_id = clauses.id CROSS JOIN words ON words.id = word_id
        WHERE common(lemma, kind, text, d.start, d.length) GROUP BY word_id""",
    "verb": """SELECT base FROM clauses CROSS JOIN sentences ON sentences.id = sentence_id
        CROSS JOIN verbs ON verbs.id = verb_id
        WHERE common(base, 'verb', text, start, length) GROUP BY base""",
    "form": """SELECT lowered(substr(text, start + 1, length)) FROM clauses
        CROSS JOIN sentences ON sentences.id = sentence_id GROUP BY 1""",
    "slot": """SELECT slot_id FROM clauses CROSS JOIN dependents ON clause_id = clauses.id
        GROUP BY slot_id""",
}
# A lexicon that is itself a copy has only its counts to go by.
_COUNTS = {
    "word": "SELECT id FROM words WHERE count >= ?1 AND common(lemma, kind, lemma, 0, 999)",
    "verb": """SELECT base FROM verbs WHERE common(base, 'verb', base, 0, 999)
        GROUP BY base HAVING sum(count) >= ?1""",
    "form": "SELECT DISTINCT form FROM verb_forms WHERE count >= ?1",
    "slot": "SELECT slot_id FROM verb_slots GROUP BY 1 HAVING sum(arguments + adjuncts) >= ?1",
}

_WITHHOLD = """
CREATE TEMP TABLE withheld (lemma TEXT PRIMARY KEY);
INSERT OR IGNORE INTO withheld SELECT lemma FROM words;
DELETE FROM words WHERE id NOT IN shared_word;
DELETE FROM verbs WHERE base NOT IN shared_verb;
DELETE FROM verb_forms WHERE form NOT IN shared_form;

CREATE TEMP TABLE said (word TEXT PRIMARY KEY);
INSERT INTO said SELECT lemma FROM words UNION SELECT base FROM verbs UNION SELECT name FROM types
    UNION SELECT * FROM shared_function_word UNION SELECT '_';
DELETE FROM word_types WHERE (lemma, kind) NOT IN (SELECT lemma, kind FROM words);
DELETE FROM cue_odds WHERE cue NOT IN said;
DELETE FROM host_rates WHERE host NOT IN said;
DELETE FROM sense_verbs WHERE similar NOT IN (SELECT lemma FROM verbs);
DELETE FROM sense_clues WHERE filler NOT IN said AND slot NOT IN ('frame', 'core');
DELETE FROM verb_aliases;
DELETE FROM flat_words WHERE word NOT IN said;
DELETE FROM user_types WHERE word NOT IN said AND (word IN withheld OR type = 'PERSON');
DELETE FROM structures WHERE id IN (
    SELECT structure_id FROM structure_arguments WHERE filler NOT IN said
);

UPDATE build SET has_evidence = 0;
UPDATE files SET name = 'file ' || id, sha256 = '';
-- The path "-" cannot be read again, so `induce` will not replace the copy unasked.
DELETE FROM options WHERE name = 'field';
UPDATE OR REPLACE options SET value = iif(name = 'path', '-', 'your table')
    WHERE name IN ('path', 'labels');
"""
_SLOT_NAMES = {
    **dict.fromkeys(
        ["slot_rates", "slot_background", "cue_odds", "host_rates", "structure_arguments"], "slot"
    ),
    "slots": "name",
}
_TYPE_NAMES = (
    *(("types", "name"), ("word_types", "type"), ("slot_background", "type")),
    *(("cue_odds", "cue"), ("host_rates", "host"), ("sense_clues", "filler")),
    *(("structures", "structure"), ("structure_arguments", "filler")),
    *(("features", "name"), ("features", "description")),
)
_FILLER = re.compile(r"[^ ,()\[\]]+")


def copy_model(store: Store, draft: Draft) -> None:
    """Only what the schema defines is read, so nothing that a user added comes along."""
    draft.create()
    tables = [d.name for d in descriptions() if not d.is_view and d.name not in EVIDENCE]
    for table in tables:
        draft.insert(table, store.stream(f"SELECT {store.columns(table)} FROM {table}"))
    for name, values in _shared(store):
        draft.execute(f"CREATE TEMP TABLE shared_{name} (value PRIMARY KEY)")
        draft.connection.executemany(f"INSERT INTO shared_{name} VALUES (?)", zip(values))
    draft.connection.executescript(_WITHHOLD)
    said = {"", *draft.column("SELECT word FROM said")}
    draft.connection.create_function("said", 1, lambda words: said.issuperset(words.split("\t")))
    draft.execute("DELETE FROM flat_events WHERE NOT said(fillers)")
    draft.connection.create_function(
        "only_said", 1, lambda words: "\t".join(filter(said.__contains__, words.split("\t")))
    )
    for table in ("structure_arguments", "senses"):
        draft.execute(f"UPDATE {table} SET words = only_said(words)")
    _hide_rare_prepositions(draft)
    _rename_classes(draft)
    for table in tables:  # Parents come before their children.
        for key in draft.rows(
            'SELECT "from", "to", "table" FROM pragma_foreign_key_list(?)', table
        ):
            draft.execute("DELETE FROM {} WHERE {} NOT IN (SELECT {} FROM {})".format(table, *key))


def _shared(store: Store) -> Iterator[tuple[str, list[object]]]:
    """The words, verbs, forms and slots that may go along."""
    build = provenance.build(store)

    def common(lemma: str, kind: str, sentence: str, start: int, length: int) -> bool:
        """Whether this is no name, number or address. A tagger's word for that is not enough."""
        if _NEVER_COMMON.fullmatch(kind) or not _SPELT_OUT.fullmatch(lemma):
            return False
        # German gives every noun a capital, and English gives one to "I".
        if kind == "pronoun" or (Word(lemma, kind).is_noun and build.language == "de"):
            return True
        word = sentence[start : start + length]
        # Where nothing has a capital, its absence says nothing, and only a dictionary can tell.
        cased = sentence != sentence.lower() or build.language != "en"
        listed = cased or kind == "adverb" or is_noun(lemma) or is_verb(lemma)
        return listed and word == word.lower()

    yield "function_word", list(FUNCTION_WORDS)
    store.connection.create_function("common", 5, common)
    store.connection.create_function("lowered", 1, str.lower)
    for name, query in _SIGHTINGS.items():
        counted = f"{query} HAVING count(DISTINCT sentence_id) >= ?"
        yield name, store.column(counted if build.has_evidence else _COUNTS[name], LEAST_SENTENCES)


def _rename_classes(draft: Draft) -> None:
    """A withheld word in the name of an induced class gives way to the class's number."""
    members, new = "SELECT lemma FROM word_types WHERE type = ?", {}
    for number, old in enumerate(vocabulary.names(draft, "types"), 1):
        named = named_members(old)
        shared = set(map(str.upper, draft.column(members, old) if named else ()))
        if not shared.issuperset(named):
            new[old] = class_name([*filter(shared.__contains__, named), str(number)])
    draft.connection.create_function(
        "renamed", 1, lambda text: _FILLER.sub(lambda name: new.get(name[0], name[0]), text)
    )
    for table, column in _TYPE_NAMES if new else ():
        draft.execute(f"UPDATE {table} SET {column} = renamed({column})")


def _hide_rare_prepositions(draft: Draft) -> None:
    """Their slots keep their counts, under a number."""
    query = "SELECT name, 'obl:' || id FROM slots WHERE name LIKE 'obl:%' AND id NOT IN shared_slot"
    hidden = dict(draft.rows(query))
    draft.connection.create_function(
        "hidden", 1, lambda slots: " ".join(hidden.get(slot, slot) for slot in slots.split())
    )
    draft.execute(
        """DELETE FROM structures WHERE id IN (
            SELECT structure_id FROM structure_arguments WHERE slot != hidden(slot)
        )"""
    )
    draft.execute("DELETE FROM sense_clues WHERE slot != hidden(slot) OR filler != hidden(filler)")
    for table, column in (*_SLOT_NAMES.items(), ("patterns", "slots"), ("features", "name")):
        draft.execute(f"UPDATE {table} SET {column} = hidden({column})")
    draft.execute("UPDATE features SET description = hidden(description)")
