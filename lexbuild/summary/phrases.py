"""Put English structures into words: a plain reading, and a phrase that the corpus has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints, Records, flags, groups, highest, rows, sums
from lexbuild.clauses.clause import preposition
from lexbuild.clauses.wordings import UNFINISHED
from lexbuild.english.spellings import third_person
from lexbuild.model.labelled import NONE, Labelled
from lexbuild.model.notation import Argument
from lexbuild.model.types import ANIMATE, UNTYPED
from lexbuild.summary.counts import Counts
from lexbuild.summary.listing import Listed, Listing

_SAID = {
    "ADJECTIVE": "so",
    "ADVERB": "somehow",
    "ANIMAL": "an animal",
    "BUILDING": "a building",
    "CLAUSE": "that ...",
    "CLOTHING": "clothes",
    "DATE": "a time",
    "DISEASE": "an illness",
    "FEELING": "a feeling",
    "FOOD": "food",
    "GERUND": "doing something",
    "INFINITIVE": "to do something",
    "LOCATION": "a place",
    "MONEY": "money",
    "NOMINAL": "something",
    "NUMBER": "an amount",
    "PLANT": "a plant",
    "QUESTION": "whether ...",
    "QUOTATION": '"..."',
    "SUBSTANCE": "a substance",
    "TIME": "time",
    "VEHICLE": "a vehicle",
}
"""The types that say more than "someone" or "something" does."""
_SOMEONE, _SOMETHING = "someone", "something"
PLACEHOLDERS = frozenset(
    {"a", "an", "one's", "...", '"..."', "whether", "can't", "not", _SOMEONE, _SOMETHING}
)
"""The words of a phrase that need not come from the corpus."""

_MOST, _NEARLY_ALWAYS, _LEAST_CLAUSES = 0.65, 0.75, 8
_VAGUE = -3.0
"""The score of a placeholder, which is below that of any word that recurs."""
_FAMILIAR = 1 / 20_000
"""The share of all dependents below which a word is too rare to illustrate anything."""
_WITH_SUBJECT = ("subj", "subj ccomp")
_CLAUSAL = ("CLAUSE", "QUESTION", "QUOTATION")


def describe(counts: Counts, listing: Listing) -> None:
    """Give the listed structures their readings and phrases, and say what they usually have."""
    table = counts.table
    for column in ("structure", "sense_structure", "expression"):
        label = table.clauses[column]
        for at, usually in _usually(table, label).items():
            listing.structures[at] = listing.structures[at]._replace(usually=usually)
        if not table.language.fixed_order or column == "expression":
            continue
        shown = table.in_structure & (label[table.dependents["clause"]] != NONE)
        kinds, phrases = _kinds(table, label, shown), _phrases(counts, label, shown)
        bare = table.whose_use(lambda use: use.complement == "bare-infinitive")
        is_bare = 2 * sums(label[label != NONE], bare[label != NONE]) > np.bincount(
            label[label != NONE]
        )
        for at in np.unique(label[label != NONE]).tolist():
            listed = listing.structures[at]
            if listed.pattern:
                verb = table.verbs[listed.verb]
                cited = phrases.get(at, table.dependents[:0])
                worded = _worded(table, cited)
                reading = _reading(verb, listed, kinds[at], worded, bool(is_bare[at]))
                phrase = _phrase(table, listed, cited) if worded else None
                listing.structures[at] = listed._replace(reading=reading, phrase=phrase)


def _usually(table: Labelled, label: Ints) -> dict[int, str]:
    """Only a tensed clause has a place for a modal verb."""
    counted = (label != NONE) & table.whose_use(lambda use: use.construction == "finite")
    label, mood = label[counted], table.clauses["mood"][counted]
    marked = flags(bool, table.moods)[mood]
    sizes = np.bincount(label)
    nearly_all = (sizes >= _LEAST_CLAUSES) & (sums(label, marked) >= _NEARLY_ALWAYS * sizes)
    words: dict[int, Counter[str]] = defaultdict(Counter)
    for at, number in rows(label[nearly_all[label]], mood[nearly_all[label]]):
        words[at].update(table.moods[number].split())
    found = {
        at: [word for word in sorted(own, key="not".__eq__) if 2 * own[word] > sizes[at]]
        for at, own in words.items()
    }
    return {at: " ".join(own) for at, own in found.items() if own}


def _kinds(table: Labelled, label: Ints, shown: Flags) -> dict[int, dict[str, Counter[str]]]:
    """The types in each slot of each structure."""
    arguments = table.dependents[shown]
    columns = label[arguments["clause"]], arguments["slot"], arguments["type"]
    number, first = groups(*columns)
    found: dict[int, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for at, slot, type, count in rows(*(x[first] for x in columns), np.bincount(number)):
        found[at][table.slots[slot]][table.types[type]] = count
    return found


def _worded(table: Labelled, arguments: Records) -> dict[str, str]:
    """By slot."""
    pairs = rows(arguments["slot"], arguments["wording"])
    return {
        table.slots[slot]: table.wordings[wording] for slot, wording in pairs if wording != NONE
    }


def _reading(
    verb: str,
    listed: Listed,
    kinds: Mapping[str, Counter[str]],
    worded: Mapping[str, str],
    bare: bool,
) -> str:
    """As in "someone charges someone with something"."""

    def said(argument: Argument) -> str:
        slot, filler = argument
        if not filler.isupper():
            return worded.get(slot, filler)
        if filler == "INFINITIVE" and bare:
            return "do something"
        if filler == "ADJECTIVE" and slot == "xcomp":
            return "(to be) so" if "obj" in kinds else "so"
        if filler in _SAID:
            return _SAID[filler]
        types = kinds[slot] or Counter([filler])
        if (commonest := types.most_common(1)[0][0]) == "GERUND":
            return _SAID[commonest]
        animate = sum(types[name] for name in ANIMATE) / max(types.total() - types[UNTYPED] / 2, 1)
        if animate >= _MOST:
            return _SOMEONE
        return _SOMETHING if animate <= 1 - _MOST else f"{_SOMEONE} or {_SOMETHING}"

    subject, *others = listed.arguments
    head = _with_mood(verb, listed.usually) or third_person(verb)
    return " ".join([said(subject), _verb_phrase(head, verb, ((a.slot, said(a)) for a in others))])


def _with_mood(verb: str, usually: str | None) -> str | None:
    if not usually:
        return None
    return {"not": "does not", "can not": "cannot"}.get(usually, usually) + f" {verb}"


def _verb_phrase(head: str, verb: str, parts: Iterable[tuple[str, str]]) -> str:
    """A particle follows an object that is a placeholder: "give something up"."""
    words = head.split()
    for slot, said in parts:
        if slot == "obj" and " " in verb and said in (_SOMEONE, _SOMETHING):
            words.insert(-1, said)
        else:
            words += filter(None, [preposition(slot), said])
    return " ".join(words)


def _phrases(counts: Counts, label: Ints, shown: Flags) -> dict[int, Records]:
    """The arguments of each structure's clause whose wordings are the most typical of it."""
    table, arguments = counts.table, counts.table.dependents[shown]
    clause = arguments["clause"]
    is_subject = flags("subj".__eq__, table.slots)[arguments["slot"]]
    citable = flags(bool, table.wordings)[arguments["wording"]]
    citable &= flags(bool, table.typical_lemmas)[arguments["word"]]
    citable &= counts.plain_spread[counts.word_row[shown]] > 1
    citable &= ~(is_subject & _is_owned(table, arguments["wording"]))
    # "Promote the use" and "grow weary of" would be unfinished.
    citable &= ~flags(lambda each: each.endswith(UNFINISHED), table.wordings)[arguments["wording"]]
    is_adjective = flags("ADJECTIVE".__eq__, table.types)[arguments["type"]]
    citable &= ~(
        is_adjective & flags(lambda each: " " in each, table.wordings)[arguments["wording"]]
    )
    arguments["wording"][~citable] = NONE
    scores = np.where(citable, _typicality(counts, label[clause], shown, citable), _VAGUE)
    # The subject is cited only where no other word is.
    alone = table.whose_use(lambda use: use.slots in _WITH_SUBJECT)
    told = is_subject == alone[clause]
    score = sums(clause, np.where(told, scores, 0), len(label))
    score += np.log(table.clauses["confidence"].clip(1) / 100)
    score -= table.whose_use(lambda use: use.passive)
    usable = sums(clause, citable & told, len(label)) > 0
    usable &= ~alone | table.whose_use(lambda use: use.tag in ("VBD", "VBP", "VBZ"))
    candidates = np.flatnonzero(usable)
    best = candidates[highest(label[candidates], score[candidates], 1)]
    starts, ends = clause.searchsorted(best), clause.searchsorted(best + 1)
    return {at: arguments[start:end] for at, start, end in rows(label[best], starts, ends)}


def _is_owned(table: Labelled, wordings: Ints) -> Flags:
    """The word "one's" is right only where the subject is the owner, which is not known."""
    return flags(lambda each: each.startswith("one's"), table.wordings)[wordings]


def _typicality(counts: Counts, structure: Ints, shown: Flags, citable: Flags) -> Floats:
    """Of each shown dependent: whether its word and wording recur, and the word is familiar."""
    table, word = counts.table, counts.word_row[shown]
    wording = table.dependents["wording"][shown]
    same_word, same_wording = groups(structure, word)[0], groups(structure, word, wording)[0]
    recurs = np.sqrt(
        np.bincount(same_word)[same_word] * sums(same_wording, citable)[same_wording].clip(1)
    )
    familiar = np.minimum(counts.anywhere[word] / (_FAMILIAR * counts.corpus_dependents), 1)
    owned = _is_owned(table, wording)
    return np.asarray(np.log(counts.typicality(word, recurs) * np.sqrt(familiar)) - owned)


def _phrase(table: Labelled, listed: Listed, arguments: Records) -> str | None:
    """As in "charge a suspect with murder" and "the ice melted"."""
    verb, said = table.verbs[listed.verb], {}
    for slot, type, wording in rows(arguments["slot"], arguments["type"], arguments["wording"]):
        name = table.types[type]
        if wording != NONE:
            said[table.slots[slot]] = table.wordings[wording]
        elif name in _CLAUSAL:
            said[table.slots[slot]] = _SAID[name]
        elif table.slots[slot] in ("xcomp", "advmod") or name == "GERUND":
            return None
        else:
            said[table.slots[slot]] = _SOMEONE if name in ANIMATE else _SOMETHING
    if listed.pattern in _WITH_SUBJECT:
        form = table.forms[table.clauses["form"][arguments["clause"][0]]]
        return " ".join([said.pop("subj"), form, *verb.split()[1:], *said.values()])
    head = f"can't {verb}" if listed.usually == "can not" else verb
    return _verb_phrase(head, verb, ((slot, said[slot]) for slot, _ in listed.arguments[1:]))
