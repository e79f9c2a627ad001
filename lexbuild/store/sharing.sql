-- All that goes into a copy for sharing. A table or an option that is not named here is left out.
-- Every column is named, so a new one stops the copy until it is given its place.
--
-- A column of text goes as it is only if lexbuild's own names are all that it can hold. The one
-- exception is what a person wrote for an entry, such as a definition. The
-- functions are those of sharing.py. A row is withheld with any row that it refers to.

-- build
SELECT id, version, language, model, tagger, tagger_model, tagger_fingerprint, words, sentences,
    clauses, dependents, repeated, rejected, 0
FROM build;

-- options
SELECT name, value FROM options
WHERE name IN ('tagger', 'language', 'min_support', 'max_arguments', 'max_words')
UNION SELECT name, 'your table' FROM options WHERE name = 'labels'
UNION SELECT 'verbs', lemma FROM verbs
WHERE is_verb(lemma) AND 'verbs' IN (SELECT name FROM options)
-- Standard input cannot be read again, so `induce` will not replace the copy unasked.
UNION SELECT 'path', '-';

-- files
SELECT id, 'file ' || id, '', bytes, words FROM files;

-- training
SELECT stage, iterations, converged, objective FROM training;

-- verbs
SELECT id, lemma, base, count, doubtful FROM verbs WHERE is_verb(lemma);

-- verb_forms
SELECT form, verb_id, count FROM verb_forms WHERE is_form(form);

-- types
SELECT id, renamed(name) FROM types;

-- slots
SELECT id, renamed(name) FROM slots;

-- user_types
SELECT word, type FROM user_types
WHERE word IN (SELECT lemma FROM words WHERE kind GLOB 'noun*' AND is_word(lemma, kind));

-- words
SELECT id, lemma, kind, count FROM words WHERE is_word(lemma, kind);

-- word_slots
SELECT word_id, slot_id, count FROM word_slots;

-- word_types
SELECT lemma, kind, renamed(type), share FROM word_types WHERE is_word(lemma, kind);

-- slot_rates
SELECT renamed(slot), arguments, adjuncts, argument_rate, bare_argument_rate, adjunct_rate,
    bare_adjunct_rate
FROM slot_rates;

-- slot_background
SELECT renamed(slot), renamed(type), weight FROM slot_background;

-- cue_odds
SELECT renamed(slot), renamed(cue), odds FROM cue_odds WHERE are_fillers(cue);

-- host_rates
SELECT renamed(slot), renamed(host), factor FROM host_rates WHERE are_fillers(host);

-- place_odds
SELECT adverb, place, odds FROM place_odds;

-- noise
SELECT trait, misparses FROM noise;

-- trait_rates
SELECT trait, rate, share FROM trait_rates;

-- verb_slots
SELECT verb_id, slot_id, arguments, adjuncts, rate, bare_rate FROM verb_slots;

-- slot_types
SELECT verb_id, slot_id, type_id, filler_id, weight, arguments, adjuncts, transitive, intransitive
FROM slot_types;

-- collocations
SELECT verb_id, slot_id, word_id, type_id, lexical, arguments, adjuncts, dice FROM collocations;

-- patterns
SELECT id, verb_id, renamed(slots), count, noise FROM patterns;

-- uses
SELECT id, pattern_id, tag, construction, passive, progressive, complement, gapped, has_subject,
    objects, to_phrase, plain, count
FROM uses;

-- structures
SELECT id, verb_id, rank, renamed(structure), pattern_id, probability, support, redundant, passive,
    expression, sense, reading, iif(edited OR is_phrase(phrase), phrase, NULL), usually, definition,
    edited
FROM structures WHERE id NOT IN (
    SELECT structure_id FROM structure_arguments WHERE NOT are_fillers(filler) OR has_rare_slot(slot)
);

-- structure_arguments
SELECT structure_id, position, slot, renamed(filler), only_fillers(words) FROM structure_arguments;

-- senses
SELECT verb_id, sense, count, fitted, only_fillers(words), example_id, mean,
    iif(is_sense(key), key, NULL), iif(edited OR is_sense(key), name, NULL), definition, edited
FROM senses;

-- sense_verbs
SELECT verb_id, sense, rank, similar, similarity FROM sense_verbs
WHERE is_verb(similar) OR in_wordnet(similar);

-- sense_clues
SELECT verb_id, slot, renamed(filler), sense, count FROM sense_clues
WHERE NOT has_rare_slot(slot) AND CASE
    WHEN slot IN ('frame', 'core') THEN NOT has_rare_slot(filler)
    WHEN slot = 'sense' THEN is_sense(filler)
    ELSE are_fillers(filler)
END;

-- sense_rules
SELECT verb_id, slot, filler, sense FROM sense_rules WHERE slot = 'frame' OR are_fillers(filler);

-- verdicts
SELECT verb_id, slots, complement, structure FROM verdicts;

-- flat_events
SELECT verb_id, renamed(fillers), probability FROM flat_events WHERE are_fillers(fillers);

-- flat_lengths
SELECT verb_id, extra_words, probability FROM flat_lengths;

-- flat_words
SELECT renamed(word), probability FROM flat_words WHERE are_fillers(word);

-- features
SELECT id, renamed(name), base_id, renamed(description) FROM features;

-- feature_counts
SELECT verb_id, feature_id, count FROM feature_counts;

-- classifier
SELECT id, method, own_labels, forced, trained_on, borrowed FROM classifier;

-- labels
SELECT verb, class FROM labels WHERE is_verb(verb) OR NOT (SELECT own_labels FROM classifier);

-- class_means
SELECT class, feature_id, mean FROM class_means;

-- classifications
SELECT verb_id, label, likeliest, probability FROM classifications;

-- class_reasons
SELECT verb_id, feature_id, weight, direction FROM class_reasons;

-- sense_classes
SELECT verb_id, sense, label, probability FROM sense_classes;

-- alternations
SELECT id, verb_id, name, first_slots, first_count, second_slots, second_count FROM alternations;

-- similarities
SELECT verb_id, rank, similar_id, similarity FROM similarities;
