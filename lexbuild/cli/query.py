"""The commands that look up a verb."""

from typing import Annotated

from rich.text import Text
from typer import Argument, Option

from lexbuild.cli import options as shared
from lexbuild.cli.classes import print_alternations, print_class, print_similar
from lexbuild.cli.output import (
    bar,
    counted,
    heading,
    marked,
    plain,
    print_json,
    print_table,
    say,
    show,
)
from lexbuild.errors import InputError
from lexbuild.lexicon import Lexicon
from lexbuild.store import provenance, sketch, verbs
from lexbuild.store.sketch import Pattern, Slot, Structure

VerbWords = Annotated[
    list[str], Argument(metavar="VERB", help="In any inflection: buy, Bought, gave up.")
]
_LEAST_SHARE = 0.01
_MOST_CHOICES = 20


def query(
    verb: VerbWords,
    top: shared.Top = 10,
    redundant: Annotated[
        bool, Option("--redundant", help="After the rest, list structures that show nothing new.")
    ] = False,
    db: shared.Db = shared.DEFAULT_DB,
    json: shared.Json = False,
) -> None:
    """Show a verb's structures, patterns, typical words, class and alternations.

    Example: lexbuild query buy --top 10
    """
    with Lexicon(db) as lexicon:
        entry = lexicon.verb(typed := " ".join(verb))
        lemma = entry.lemma
        structures = lexicon.structures(lemma, top, 3 if json else 1, redundant)
        patterns, slots = lexicon.patterns(lemma), lexicon.slots(lemma)
        verb_class, alike = lexicon.classification(lemma), lexicon.similar(lemma)
        alternating = lexicon.alternations(lemma)
        say_other_reading(lexicon, typed)
        if len(structures) < min(top, 10):
            support = provenance.options(lexicon.store)["min_support"][0]
            say(
                f"{counted(len(structures), 'distinct structure')} of {lemma} had enough support "
                f"({support} sentences). More text would give more"
                f"{'' if redundant else ', and --redundant lists near-duplicates'}.",
                "yellow",
            )
        if json:
            print_json(
                {
                    "verb": lemma,
                    "count": entry.count,
                    "class": verb_class,
                    "structures": structures,
                    "patterns": patterns,
                    "slots": slots,
                    "adjuncts": lexicon.slots(lemma, adjuncts=True),
                    "alternations": alternating,
                    "similar": alike,
                }
            )
            return
        show(plain(lemma, "bold"), f"  {counted(entry.count, 'use')}")
        _structures(structures)
        _patterns(patterns)
        _slots(slots)
        print_class(verb_class)
        print_alternations(alternating)
        print_similar(alike)


def say_other_reading(lexicon: Lexicon, typed: str) -> None:
    """Whoever typed "found" may have meant *find*."""
    for other in verbs.matches(lexicon.store, typed)[1:2]:
        say(f"{typed!r} is also a form of {other.lemma}.", "dim")


def _structures(structures: list[Structure]) -> None:
    if not structures:
        return
    heading("Structures")
    most = max(structure.probability for structure in structures)
    rows = []
    for s in structures:
        lines = [plain(s.structure, "bold"), *map(marked, s.examples[:1])]
        share = Text.assemble(f"{s.probability:5.1%} ", bar(s.probability / most, 8))
        rows.append((s.rank, Text("\n").join(lines), share, f"{s.support:,}"))
    print_table([">#", "structure and example", "probability", ">support"], rows)
    glossed = {a: None for s in structures for a in s.arguments if a.words}
    if glossed:
        heading("Types")
        ordered = sorted(glossed, key=lambda a: [b.slot for b in glossed].index(a.slot))
        print_table(["", "", ""], [(a.slot, a.filler, ", ".join(a.words)) for a in ordered])


def _patterns(patterns: list[Pattern]) -> None:
    if shown := [pattern for pattern in patterns if pattern.share >= _LEAST_SHARE]:
        clauses = round(shown[0].count / shown[0].share)
        heading(f"Patterns (of {counted(clauses, 'clause')} with no gap)")
        rows = [(p.slots, f"{p.count:,}", f"{p.share:.0%}", bar(p.share)) for p in shown]
        print_table(["", ">", ">", ""], rows)


def _slots(slots: list[Slot]) -> None:
    most = max((slot.count for slot in slots), default=0)
    rows = []
    for slot in slots:
        words = [
            Text.assemble(plain(word.word), (f" {word.count}/{word.log_dice:.1f}", "dim"))
            for word in slot.words[:6]
        ]
        if words and slot.count >= _LEAST_SHARE * most:
            rows.append((slot.slot, f"{slot.count:,}", Text(", ").join(words)))
    if rows:
        heading("Typical words (count/logDice)")
        print_table(["", ">", ""], rows)


def concordance(
    verb: VerbWords,
    structure: Annotated[
        int | None, Option(min=1, max=10**9, metavar="RANK", help="Of this structure only.")
    ] = None,
    pattern: Annotated[
        str | None, Option(metavar="SLOTS", help='Of this pattern only: "subj obj obl:from".')
    ] = None,
    slot: Annotated[str | None, Option(metavar="NAME", help="With this slot only.")] = None,
    word: Annotated[str | None, Option(metavar="LEMMA", help="With this word in --slot.")] = None,
    top: shared.Top = 20,
    db: shared.Db = shared.DEFAULT_DB,
    json: shared.Json = False,
) -> None:
    """Show the sentences behind a verb, a structure, a pattern or a slot.

    Example: lexbuild concordance buy --slot obj --word house
    """
    if sum(choice is not None for choice in (structure, pattern, slot)) > 1 or (word and not slot):
        raise InputError("Give one of --structure, --pattern and --slot; --word goes with --slot.")
    with Lexicon(db) as lexicon:
        if not lexicon.build.has_evidence:
            raise InputError(f"{db} is a copy for sharing, which has no sentences.")
        found = lexicon.concordance(
            " ".join(verb), structure=structure, pattern=pattern, slot=slot, word=word, top=top
        )
        if not found:
            _refuse_absent(lexicon, lexicon.verb(" ".join(verb)), structure, pattern, slot)
    if not found:
        say("No sentence matches.")
    for example in found:
        if json:
            print_json(example)
        else:
            show(plain(f"{example.file}:{example.line}:{example.column}: ", "dim"), marked(example))


def _refuse_absent(
    lexicon: Lexicon, verb: verbs.Verb, rank: int | None, pattern: str | None, slot: str | None
) -> None:
    """A choice that the verb lacks is a mistake, not an empty result."""
    if rank is not None:
        last = len(lexicon.structures(verb.lemma, None, 0, redundant=True))
        if rank > last:
            valid = f"Its ranks are 1 to {last}." if last else "It has none."
            raise InputError(f"{verb.lemma!r} has no structure {rank}. {valid}")
        return
    if pattern is not None:
        kind, given, names = (
            "pattern",
            pattern,
            [p.slots for p in lexicon.patterns(verb.lemma, None)],
        )
    elif slot is not None:
        kind, given = "slot", slot
        names = [found.slot for found in sketch.slot_counts(lexicon.store, verb, None)]
    else:
        return
    if given not in names:
        listed = ", ".join(map(repr, names[:_MOST_CHOICES])) or "none"
        more = f" and {len(names) - _MOST_CHOICES:,} rarer" if names[_MOST_CHOICES:] else ""
        raise InputError(f"{verb.lemma!r} has no {kind} {given!r}. It has: {listed}{more}.")
