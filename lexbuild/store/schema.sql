-- A lexbuild lexicon. This file is the schema's only definition, and its comments are the
-- reference: the browser shows them as the descriptions of tables and columns.
--
-- The model works alone. The evidence (documents, sentences, clauses and what hangs on them) is
-- empty in a copy made for sharing. Counts are of clauses, unless a comment says otherwise.

PRAGMA application_id = 1818589282;  -- "lexb"
PRAGMA user_version = 3;

--
-- Provenance
--

CREATE TABLE build (
    -- How the lexicon was made. One row.
    id INTEGER PRIMARY KEY CHECK (id = 1),
    version TEXT NOT NULL,  -- Of lexbuild.
    language TEXT NOT NULL,
    model TEXT NOT NULL,  -- slots or flat.
    tagger TEXT NOT NULL,  -- Empty if all input came tagged.
    tagger_model TEXT NOT NULL,  -- A name, never a path.
    tagger_fingerprint TEXT NOT NULL,  -- The tagger's own account of its version and model.
    words INTEGER NOT NULL,  -- Without boilerplate. Split at spaces, or tokens in a script without.
    sentences INTEGER NOT NULL,  -- Sentences read, without boilerplate.
    clauses INTEGER NOT NULL,  -- Uses of all verbs that were read.
    dependents INTEGER NOT NULL,  -- Their candidate arguments.
    repeated INTEGER NOT NULL,  -- Sentences left out as boilerplate.
    rejected INTEGER NOT NULL,  -- Malformed sentences left out of tagged input.
    has_evidence INTEGER NOT NULL  -- 0 in a copy made for sharing.
);

CREATE TABLE options (
    -- The options of the build. One that takes a list has a row for each value.
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (name, value)
);

CREATE TABLE digests (
    -- Of each table and view as lexbuild wrote it, by which a rebuild tells an edit.
    name TEXT PRIMARY KEY,
    digest TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE files (
    -- The files that were read.
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    sha256 TEXT NOT NULL,  -- Of the file as stored; empty for standard input.
    bytes INTEGER NOT NULL,
    words INTEGER NOT NULL
);

CREATE TABLE training (
    -- Each run of EM that all verbs share.
    stage TEXT PRIMARY KEY,
    iterations INTEGER NOT NULL,
    converged INTEGER NOT NULL,  -- 0 if the iterations ran out.
    objective REAL NOT NULL  -- At the last iteration.
);

--
-- The model: verbs and words
--

CREATE TABLE verbs (
    -- The entries. A phrasal verb is an entry of its own.
    id INTEGER PRIMARY KEY,
    lemma TEXT NOT NULL UNIQUE,
    base TEXT NOT NULL,  -- The lemma without its particle or pronoun.
    count INTEGER NOT NULL,
    doubtful INTEGER NOT NULL  -- 1 if probably a tagging error; such verbs are left out of lists.
);
CREATE INDEX verbs_by_base ON verbs (base);

CREATE TABLE verb_aliases (
    -- Other names under which the reader found a verb: realise for realize, or rely on for rely.
    alias TEXT PRIMARY KEY,
    verb_id INTEGER NOT NULL REFERENCES verbs (id)
) WITHOUT ROWID;

CREATE TABLE verb_forms (
    -- The spellings of each verb in the corpus, in lower case, without its particle.
    form TEXT NOT NULL,
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    count INTEGER NOT NULL,
    PRIMARY KEY (form, verb_id)
) WITHOUT ROWID;

CREATE TABLE types (
    -- The types of filler.
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE slots (
    -- The slots that dependents fill, the passive undone.
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE  -- subj, obj, iobj, obl, obl:PREPOSITION, obl:CASE, ccomp, xcomp or advmod.
);

CREATE TABLE user_types (
    -- The types that the user gave to words, which replace the built-in ones.
    word TEXT NOT NULL,
    type TEXT NOT NULL,
    PRIMARY KEY (word, type)
);

CREATE TABLE words (
    -- The words that head dependents.
    id INTEGER PRIMARY KEY,
    lemma TEXT NOT NULL,  -- In lower case.
    kind TEXT NOT NULL,  -- noun, noun:TYPE, pronoun, adverb, name, name:ENTITY, symbol, or the word's one type.
    count INTEGER NOT NULL,  -- Dependents that it heads, over all verbs.
    UNIQUE (lemma, kind)
);

--
-- The model: the background that all verbs share, fitted to a sample of their clauses
--

CREATE TABLE word_slots (
    -- The slots that each word fills at least twice, over all verbs.
    word_id INTEGER NOT NULL REFERENCES words (id),
    slot_id INTEGER NOT NULL REFERENCES slots (id),
    count INTEGER NOT NULL,
    PRIMARY KEY (word_id, slot_id)
) WITHOUT ROWID;

CREATE TABLE word_types (
    -- How the corpus divides a word's uses among its types. Other words have their built-in shares.
    lemma TEXT NOT NULL,
    kind TEXT NOT NULL,
    type TEXT NOT NULL,
    share REAL NOT NULL,  -- P(type | word).
    PRIMARY KEY (lemma, kind, type)
) WITHOUT ROWID;

CREATE TABLE slot_rates (
    -- Dependents to a clause in each slot. A bare clause has no object or complement.
    slot TEXT PRIMARY KEY,
    arguments REAL NOT NULL,  -- Of all kinds, in any clause.
    adjuncts REAL NOT NULL,  -- In any clause.
    argument_rate REAL NOT NULL,  -- Optional arguments, in a clause that is not bare.
    bare_argument_rate REAL NOT NULL,
    adjunct_rate REAL NOT NULL,  -- In a clause that is not bare.
    bare_adjunct_rate REAL NOT NULL
) WITHOUT ROWID;

CREATE TABLE slot_background (
    -- The types in each slot.
    slot TEXT NOT NULL,
    type TEXT NOT NULL,
    weight REAL NOT NULL,  -- Each word adds the root of its count with each verb.
    PRIMARY KEY (slot, type)
) WITHOUT ROWID;

CREATE TABLE cue_odds (
    -- How a filler changes the odds of being an argument.
    slot TEXT NOT NULL,
    cue TEXT NOT NULL,  -- A frequent word, or the type of a rarer one.
    odds REAL NOT NULL,
    PRIMARY KEY (slot, cue)
) WITHOUT ROWID;

CREATE TABLE host_rates (
    -- How much more often than others an object governs a slot itself, as in "access to".
    slot TEXT NOT NULL,
    host TEXT NOT NULL,  -- A frequent word, or the type of a rarer one.
    factor REAL NOT NULL,
    PRIMARY KEY (slot, host)
) WITHOUT ROWID;

CREATE TABLE place_odds (
    -- How a dependent's place changes the odds of being an argument.
    adverb INTEGER NOT NULL,
    place TEXT NOT NULL,  -- before, next, after_object, later, set_off or disputed.
    odds REAL NOT NULL,
    PRIMARY KEY (adverb, place)
) WITHOUT ROWID;

CREATE TABLE noise (
    -- The parser's errors, as the corpus shows them.
    trait TEXT PRIMARY KEY,  -- What a clause may have, such as an object.
    misparses REAL NOT NULL  -- The rate that errors can give it with a verb that lacks it.
) WITHOUT ROWID;

CREATE TABLE trait_rates (
    -- How each trait's true rate is distributed over verbs.
    trait TEXT NOT NULL REFERENCES noise (trait),
    rate REAL NOT NULL,
    share REAL NOT NULL,  -- Of verbs.
    PRIMARY KEY (trait, rate)
) WITHOUT ROWID;

--
-- The model: each verb's slots and their fillers. Each of "Ann and Tom" counts as a filler.
--

CREATE TABLE verb_slots (
    -- The slots that each verb was seen with.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    slot_id INTEGER NOT NULL REFERENCES slots (id),
    arguments INTEGER NOT NULL,  -- Fillers read as arguments.
    adjuncts INTEGER NOT NULL,  -- Fillers read as adjuncts.
    rate REAL NOT NULL,  -- Optional arguments expected here in a clause with an object or complement.
    bare_rate REAL NOT NULL,  -- The same in a bare clause, which has neither.
    PRIMARY KEY (verb_id, slot_id)
) WITHOUT ROWID;

CREATE TABLE slot_types (
    -- The types in each slot of each verb.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    slot_id INTEGER NOT NULL REFERENCES slots (id),
    type_id INTEGER NOT NULL REFERENCES types (id),
    filler_id INTEGER NOT NULL REFERENCES types (id),  -- What structures call it: the type, or THING.
    weight REAL NOT NULL,  -- Each word adds the root of its count.
    arguments INTEGER NOT NULL,
    adjuncts INTEGER NOT NULL,
    transitive INTEGER NOT NULL,  -- Arguments in active clauses with an object.
    intransitive INTEGER NOT NULL,  -- Arguments in active clauses with no object, complement or gap.
    PRIMARY KEY (verb_id, slot_id, type_id)
) WITHOUT ROWID;

CREATE TABLE collocations (
    -- The words in each slot of each verb.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    slot_id INTEGER NOT NULL REFERENCES slots (id),
    word_id INTEGER NOT NULL REFERENCES words (id),
    type_id INTEGER NOT NULL REFERENCES types (id),  -- The word's type in this slot.
    lexical INTEGER NOT NULL,  -- 1 if structures or expressions call it by its word: "pay attention".
    arguments INTEGER NOT NULL,
    adjuncts INTEGER NOT NULL,
    dice INTEGER NOT NULL,  -- 100 times logDice: 14 + log2(2 f(slot, word) / (f(slot) + f(word))).
    PRIMARY KEY (verb_id, slot_id, word_id)
) WITHOUT ROWID;

--
-- The model: patterns and structures
--

CREATE TABLE patterns (
    -- The sets of argument slots that each verb takes.
    id INTEGER PRIMARY KEY,
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    slots TEXT NOT NULL,  -- Such as "subj obj obl:from". An unobserved subject counts as present. "-" has none.
    count INTEGER NOT NULL,  -- Clauses with no gap.
    noise INTEGER NOT NULL,  -- 1 if misparses explain it: it has a part too many, or one too few.
    UNIQUE (verb_id, slots)
);

CREATE TABLE uses (
    -- Clauses counted by pattern and surface facts.
    id INTEGER PRIMARY KEY,
    pattern_id INTEGER NOT NULL REFERENCES patterns (id),
    tag TEXT NOT NULL,  -- The verb's Penn tag.
    construction TEXT NOT NULL,  -- finite, imperative, infinitive, participle, attributive, impersonal or subjectless.
    passive INTEGER NOT NULL,
    progressive INTEGER NOT NULL,
    complement TEXT NOT NULL,  -- that, finite, question, quotation, infinitive, bare-infinitive, gerund, predicative or empty.
    gapped INTEGER NOT NULL,  -- 1 if an argument may have been missed, as in "a hard book to read".
    has_subject INTEGER NOT NULL,  -- 1 if the subject, or a passive's by-phrase, was found.
    objects INTEGER NOT NULL,  -- 0, 1 or 2, as parsed, the passive undone.
    to_phrase INTEGER NOT NULL,  -- 1 if the parser gave the verb a to-phrase, argument or not.
    plain INTEGER NOT NULL,  -- 1 if it is of a kind that parsers seldom misread.
    count INTEGER NOT NULL
);
CREATE INDEX uses_by_pattern ON uses (pattern_id);

CREATE TABLE structures (
    -- Each verb's ranked argument structures, its expressions, and the structures of its senses.
    id INTEGER PRIMARY KEY,
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    rank INTEGER NOT NULL,  -- From 1, by probability, with redundant ones last. Expressions are ranked apart, by association.
    structure TEXT NOT NULL,  -- Such as buy(PERSON, THING, from PERSON).
    pattern_id INTEGER REFERENCES patterns (id),  -- Null for an expression, and in the flat model.
    probability REAL NOT NULL,  -- P(structure | verb).
    support INTEGER NOT NULL,  -- Sentences that show it, with or without a subject.
    redundant INTEGER NOT NULL,  -- 1 if it is marginal: rare, or a likelier one with an added adjunct.
    passive REAL NOT NULL,  -- The share of its clauses that are passive.
    expression TEXT,  -- The citation form, such as take advantage of. Null for a structure.
    sense INTEGER,  -- Null for the verb as a whole. A sense's structures are ranked within it. For an expression, its usual sense.
    reading TEXT,  -- In plain words: someone buys something from someone.
    phrase TEXT,  -- In words that occur together: buy a ticket.
    usually TEXT,  -- What nearly all its clauses have: a modal verb, not, or both.
    definition TEXT,  -- A person's.
    edited INTEGER  -- 1 if a person added or changed it.
);
CREATE INDEX structures_by_verb ON structures (verb_id, rank);

CREATE TABLE structure_arguments (
    -- The arguments of each structure.
    structure_id INTEGER NOT NULL REFERENCES structures (id),
    position INTEGER NOT NULL,  -- From 1.
    slot TEXT NOT NULL,  -- In the flat model, which has no slots: arg1, arg2 and so on.
    filler TEXT NOT NULL,  -- A type, THING or ANY in upper case, or a word in lower case.
    words TEXT NOT NULL,  -- Its typical words, separated by tabs.
    PRIMARY KEY (structure_id, position)
) WITHOUT ROWID;

--
-- The model: senses
--

CREATE TABLE senses (
    -- The senses of each verb that has several.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    sense INTEGER NOT NULL,  -- From 1, the commonest first, or in the order of the corrections.
    count INTEGER NOT NULL,
    fitted INTEGER NOT NULL,  -- Those of its clauses that its clues were counted in.
    words TEXT NOT NULL,  -- Its typical words, separated by tabs.
    example_id INTEGER NOT NULL,  -- The id of a clause, or 0 if it has none.
    mean BLOB,  -- Of the tagger's vectors for its clauses, as signed bytes.
    key TEXT,  -- The tagger's name for it: one of WordNet 3.0's sense keys. Null if none fits.
    name TEXT,  -- Its commonest synonyms, or its broader verb. Null if there is no good one.
    definition TEXT,  -- A person's.
    edited INTEGER,  -- 1 if a person added or changed it.
    PRIMARY KEY (verb_id, sense)
) WITHOUT ROWID;

CREATE TABLE sense_verbs (
    -- The verbs that could replace a verb in each of its senses.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    sense INTEGER NOT NULL,
    rank INTEGER NOT NULL,  -- From 1.
    similar TEXT NOT NULL,
    similarity REAL NOT NULL,  -- From 0 to 1. It compares the verbs of one sense only.
    PRIMARY KEY (verb_id, sense, rank)
) WITHOUT ROWID;

CREATE TABLE sense_clues (
    -- What tells a verb's senses apart.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    slot TEXT NOT NULL,  -- A slot; frame, for a pattern; or sense, for the one that the tagger chose.
    filler TEXT NOT NULL,  -- A word, a type, a pattern or a sense's key.
    sense INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (verb_id, slot, filler, sense)
) WITHOUT ROWID;

--
-- The flat model
--

CREATE TABLE flat_events (
    -- The flat model's event(structure).
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    fillers TEXT NOT NULL,  -- Separated by tabs.
    probability REAL NOT NULL,
    PRIMARY KEY (verb_id, fillers)
) WITHOUT ROWID;

CREATE TABLE flat_lengths (
    -- The flat model's phi(extra words | verb).
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    extra_words INTEGER NOT NULL,
    probability REAL NOT NULL,
    PRIMARY KEY (verb_id, extra_words)
) WITHOUT ROWID;

CREATE TABLE flat_words (
    -- The flat model's ew(word).
    word TEXT PRIMARY KEY,
    probability REAL NOT NULL
) WITHOUT ROWID;

--
-- The model: classes, alternations and similar verbs
--

CREATE TABLE features (
    -- What the classifiers know of a verb. A feature's value is its count over that of its base.
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,  -- In capitals if it is one of Merlo and Stevenson's.
    base_id INTEGER NOT NULL REFERENCES features (id),
    description TEXT NOT NULL
);

CREATE TABLE feature_counts (
    -- The features of each verb, unsmoothed. A count of 0 has no row.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    feature_id INTEGER NOT NULL REFERENCES features (id),
    count INTEGER NOT NULL,
    PRIMARY KEY (verb_id, feature_id)
) WITHOUT ROWID;

CREATE TABLE classifier (
    -- How the classes were assigned. One row, or none if the language has no built-in labels.
    id INTEGER PRIMARY KEY CHECK (id = 1),
    method TEXT NOT NULL,  -- default or published.
    own_labels INTEGER NOT NULL,  -- 1 if it was trained on the user's labels.
    forced INTEGER NOT NULL,  -- 1 if it was not allowed to answer uncertain.
    trained_on INTEGER NOT NULL,  -- Labelled verbs that it learnt from.
    borrowed INTEGER NOT NULL  -- Those too rare here, for which it used lexbuild's own counts.
);

CREATE TABLE labels (
    -- The training table, including verbs that the corpus lacks.
    verb TEXT PRIMARY KEY,
    class TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE class_means (
    -- Each feature's mean over the training verbs of each class.
    class TEXT NOT NULL,
    feature_id INTEGER NOT NULL REFERENCES features (id),
    mean REAL NOT NULL,
    PRIMARY KEY (class, feature_id)
) WITHOUT ROWID;

CREATE TABLE classifications (
    -- The classifier's answer for each verb. For a training verb, it is trained without that verb.
    verb_id INTEGER PRIMARY KEY REFERENCES verbs (id),
    label TEXT NOT NULL,  -- A class, or uncertain.
    likeliest TEXT,  -- The likeliest class. Null if the evidence is too thin to weigh.
    probability REAL  -- Of the likeliest class.
);
CREATE INDEX classifications_by_label ON classifications (label, probability);

CREATE TABLE class_reasons (
    -- The features that speak most for each verb's likeliest class.
    verb_id INTEGER NOT NULL REFERENCES classifications (verb_id),
    feature_id INTEGER NOT NULL REFERENCES features (id),
    weight REAL NOT NULL,  -- What it adds to the log odds; in a tree, to the probability.
    direction TEXT,  -- high or low, beside the average training verb. Null if migrated from format 1.
    PRIMARY KEY (verb_id, feature_id)
) WITHOUT ROWID;

CREATE TABLE sense_rules (
    -- The words and patterns that a person filed under a sense.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    slot TEXT NOT NULL,  -- A slot; empty, for any slot; frame, for a pattern; or pin, for a sentence.
    filler TEXT NOT NULL,  -- A word, a type, a pattern or a digest.
    sense INTEGER NOT NULL,
    PRIMARY KEY (verb_id, slot, filler, sense)
) WITHOUT ROWID;

CREATE TABLE sense_classes (
    -- The classifier's answer for each sense.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    sense INTEGER NOT NULL,
    label TEXT NOT NULL,  -- A class, or uncertain.
    probability REAL NOT NULL,  -- Of the likeliest class.
    PRIMARY KEY (verb_id, sense)
) WITHOUT ROWID;

CREATE TABLE alternations (
    -- The alternations found. Each has two variants: "melted the ice" and "the ice melted".
    id INTEGER PRIMARY KEY,
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    name TEXT NOT NULL,  -- causative, dative, benefactive, unspecified-object, conative or locative.
    first_slots TEXT NOT NULL,  -- The slots that make the first variant.
    first_count INTEGER NOT NULL,
    second_slots TEXT NOT NULL,
    second_count INTEGER NOT NULL,
    UNIQUE (verb_id, name)
);

CREATE TABLE similarities (
    -- Each verb's most similar verbs, by their slots and fillers.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    rank INTEGER NOT NULL,  -- From 1.
    similar_id INTEGER NOT NULL REFERENCES verbs (id),
    similarity REAL NOT NULL,  -- A cosine, from 0 to 1.
    PRIMARY KEY (verb_id, rank)
) WITHOUT ROWID;

--
-- The evidence
--

CREATE TABLE documents (
    -- The texts of the corpus: whole files, or the records, articles or speeches within them.
    id INTEGER PRIMARY KEY,
    file_id INTEGER NOT NULL REFERENCES files (id),
    line INTEGER NOT NULL,  -- Where its text begins, from 1.
    first_sentence INTEGER NOT NULL,  -- Its sentences' ids run from this to the next document's.
    words INTEGER NOT NULL
);

CREATE TABLE metadata (
    -- What is known of each document. A key may have several values.
    document_id INTEGER NOT NULL REFERENCES documents (id),
    key TEXT NOT NULL,  -- In lower case, with _ for a space.
    value TEXT NOT NULL,
    PRIMARY KEY (document_id, key, value) ON CONFLICT IGNORE
) WITHOUT ROWID;

CREATE TABLE user_metadata (
    -- The cells of the table that was given with --metadata, kept for a rebuild.
    row INTEGER NOT NULL,  -- Its line in that table.
    position INTEGER NOT NULL,  -- From 0, which is the column that names the documents.
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (row, position)
) WITHOUT ROWID;

CREATE TABLE sentences (
    -- The sentences that have a verb, with quotes, dashes and spaces made regular.
    id INTEGER PRIMARY KEY,
    file_id INTEGER NOT NULL REFERENCES files (id),
    line INTEGER NOT NULL,  -- From 1.
    col INTEGER NOT NULL,  -- In characters, from 1.
    text TEXT NOT NULL
);

CREATE TABLE clauses (
    -- Each use of a verb, the best examples first. Its file, line, column and start identify it.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    awkwardness INTEGER NOT NULL,  -- The lower, the better an example it makes.
    id INTEGER NOT NULL,  -- Not indexed: find a clause by its verb.
    sentence_id INTEGER NOT NULL REFERENCES sentences (id),
    start INTEGER NOT NULL,  -- Of the verb in the sentence, in characters, from 0.
    length INTEGER NOT NULL,
    use_id INTEGER NOT NULL REFERENCES uses (id),
    structure_id INTEGER REFERENCES structures (id),  -- Null unless it shows a listed structure.
    expression_id INTEGER REFERENCES structures (id),
    sense INTEGER,  -- Null if the verb has only one.
    sense_structure INTEGER,  -- The rank of its structure among those of its sense.
    document_id INTEGER NOT NULL REFERENCES documents (id),
    PRIMARY KEY (verb_id, awkwardness, id)
) WITHOUT ROWID;

CREATE TABLE dependents (
    -- The arguments and adjuncts of each clause.
    clause_id INTEGER NOT NULL,  -- The id of a clause.
    start INTEGER NOT NULL,  -- Of the head word in the sentence.
    slot_id INTEGER NOT NULL REFERENCES slots (id),
    word_id INTEGER NOT NULL REFERENCES words (id),
    length INTEGER NOT NULL,
    argument INTEGER NOT NULL,  -- 0 for an adjunct.
    type_id INTEGER NOT NULL REFERENCES types (id),  -- As in collocations. A search scans it.
    PRIMARY KEY (clause_id, start, slot_id, word_id) ON CONFLICT IGNORE
) WITHOUT ROWID;

CREATE TABLE repeats (
    -- The first time that each later document repeats a sentence. The model counts only the original.
    sentence_id INTEGER PRIMARY KEY REFERENCES sentences (id),
    original_id INTEGER NOT NULL REFERENCES sentences (id),  -- The sentence that has the clauses.
    document_id INTEGER NOT NULL REFERENCES documents (id),
    original_document_id INTEGER NOT NULL REFERENCES documents (id)
);

CREATE TABLE example_pairs (
    -- A clause for each variant of an alternation.
    alternation_id INTEGER PRIMARY KEY REFERENCES alternations (id),
    first_clause_id INTEGER NOT NULL,  -- The id of a clause of the alternation's verb.
    second_clause_id INTEGER NOT NULL
);

--
-- Readable views
--

CREATE TABLE clause_vectors (
    -- What the tagger made of each use of a verb, by which its clauses are sorted into a person's senses.
    verb_id INTEGER PRIMARY KEY REFERENCES verbs (id),
    vectors BLOB NOT NULL  -- Signed bytes: a vector for each clause, in the order of their ids.
);

CREATE TABLE corrections (
    -- The files of corrections that have been applied.
    verb TEXT PRIMARY KEY,
    file TEXT NOT NULL,
    source TEXT NOT NULL,  -- The file's text.
    done INTEGER NOT NULL,  -- 1 if it marks the verb as done.
    notes TEXT NOT NULL,  -- What needs a look, as JSON.
    induced BLOB  -- The verb's rows as they were induced, in MessagePack. Null if it has no entry.
);

CREATE TABLE verdicts (
    -- The patterns that a person added, joined to another, or marked as wrong.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    slots TEXT NOT NULL,
    complement TEXT NOT NULL,  -- The type of its xcomp, or empty for any.
    structure TEXT,  -- The one that it counts as. Null if it is wrong.
    PRIMARY KEY (verb_id, slots, complement)
) WITHOUT ROWID;

CREATE TABLE chosen_examples (
    -- The examples that a person chose or wrote.
    verb_id INTEGER NOT NULL REFERENCES verbs (id),
    position INTEGER NOT NULL,  -- From 1, within the verb.
    sense INTEGER,
    structure INTEGER,  -- A rank.
    expression INTEGER,  -- A rank. One of these three says what it is an example of.
    clause_id INTEGER,  -- Null if it is not from the corpus.
    text TEXT NOT NULL,
    start INTEGER NOT NULL,  -- Of the verb, in characters, from 0.
    length INTEGER NOT NULL,
    PRIMARY KEY (verb_id, position)
) WITHOUT ROWID;

CREATE VIEW verb_structures AS
-- Ranked structures, by verb.
SELECT lemma AS verb, rank, structure, probability, support, redundant, reading, phrase
FROM verbs JOIN structures ON verb_id = verbs.id
WHERE expression IS NULL AND sense IS NULL;

CREATE VIEW verb_senses AS
-- Senses, by verb.
SELECT lemma AS verb, sense, senses.count, (
    SELECT group_concat(similar, ', ') FROM sense_verbs AS s
    WHERE s.verb_id = verbs.id AND s.sense = senses.sense
) AS similar, replace(words, char(9), ', ') AS words, name, definition
FROM verbs JOIN senses ON verb_id = verbs.id;

CREATE VIEW verb_expressions AS
-- Idioms and strong collocations, by verb.
SELECT lemma AS verb, rank, expression, structure, support
FROM verbs JOIN structures ON verb_id = verbs.id
WHERE expression IS NOT NULL;

CREATE VIEW verb_patterns AS
-- Slot patterns, by verb.
SELECT lemma AS verb, slots, patterns.count, noise
FROM verbs JOIN patterns ON verb_id = verbs.id
WHERE patterns.count > 0 AND NOT doubtful;

CREATE VIEW verb_fillers AS
-- The words in each slot, by verb.
SELECT verbs.lemma AS verb, slots.name AS slot, words.lemma AS word, types.name AS type,
    CASE WHEN lexical THEN words.lemma ELSE fillers.name END AS filler,
    collocations.arguments, collocations.adjuncts, CAST(dice / 100.0 AS REAL) AS log_dice
FROM verbs
JOIN collocations ON collocations.verb_id = verbs.id
JOIN words ON words.id = word_id
JOIN slots ON slots.id = collocations.slot_id
LEFT JOIN types ON types.id = collocations.type_id
LEFT JOIN slot_types USING (verb_id, slot_id, type_id)
LEFT JOIN types AS fillers ON fillers.id = filler_id
WHERE NOT doubtful;

CREATE VIEW structure_sentences AS
-- The sentences that show each structure.
SELECT lemma AS verb, structure, text AS sentence, files.name AS file, line
FROM verbs
CROSS JOIN clauses ON clauses.verb_id = verbs.id
JOIN structures ON structures.id = structure_id
JOIN sentences ON sentences.id = sentence_id
JOIN files ON files.id = file_id;

CREATE VIEW verb_classes AS
-- Each verb's class, beside its label in the training table.
SELECT lemma AS verb, count, label AS class, likeliest, probability, labels.class AS listed
FROM verbs
JOIN classifications ON verb_id = verbs.id
LEFT JOIN labels ON labels.verb = lemma
WHERE NOT doubtful;

CREATE VIEW verb_features AS
-- The features of each verb, other than those whose value is 0.
SELECT lemma AS verb, name AS feature, own.count, base.count AS out_of,
    CAST(round(1.0 * own.count / base.count, 4) AS REAL) AS value
FROM verbs
JOIN feature_counts AS own ON own.verb_id = verbs.id
JOIN features ON features.id = own.feature_id
JOIN feature_counts AS base ON base.verb_id = verbs.id AND base.feature_id = base_id
WHERE NOT doubtful;

CREATE VIEW verb_alternations AS
-- The alternations of each verb, with a pair of sentences.
SELECT lemma AS verb, name AS alternation, first_slots, first_count, second_slots, second_count,
    (SELECT text FROM clauses JOIN sentences ON sentences.id = sentence_id
        WHERE clauses.verb_id = verbs.id AND clauses.id = first_clause_id) AS first_sentence,
    (SELECT text FROM clauses JOIN sentences ON sentences.id = sentence_id
        WHERE clauses.verb_id = verbs.id AND clauses.id = second_clause_id) AS second_sentence
FROM verbs
JOIN alternations ON verb_id = verbs.id
LEFT JOIN example_pairs ON alternation_id = alternations.id;

CREATE VIEW similar_verbs AS
-- Each verb's most similar verbs.
SELECT verbs.lemma AS verb, rank, others.lemma AS similar, similarity
FROM verbs
JOIN similarities ON verb_id = verbs.id
JOIN verbs AS others ON others.id = similar_id;
