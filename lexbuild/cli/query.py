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
from lexbuild.lexicon import Entry, Lexicon, Pattern, Slot, Structure

VerbWords = Annotated[
    list[str], Argument(metavar="VERB", help="In any inflection: buy, Bought, gave up.")
]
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
        entry = lexicon.entry(typed := " ".join(verb))
        lemma, structures = entry.lemma, entry.structures(top, 3 if json else 1, redundant)
        say_other_reading(lexicon, typed)
        if len(structures) < min(top, 10):
            support = lexicon.options["min_support"][0]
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
                    "class": entry.classification,
                    "structures": structures,
                    "patterns": entry.main_patterns,
                    "slots": entry.arguments,
                    "adjuncts": entry.adjuncts,
                    "alternations": entry.alternations,
                    "similar": entry.similar,
                }
            )
            return
        show(plain(lemma, "bold"), f"  {counted(entry.count, 'use')}")
        _structures(structures)
        _patterns(entry.main_patterns)
        _slots(entry.arguments)
        print_class(entry.classification)
        print_alternations(entry.alternations)
        print_similar(entry.similar)


def say_other_reading(lexicon: Lexicon, typed: str) -> None:
    """Whoever typed "found" may have meant *find*."""
    for other in lexicon.matches(typed)[1:2]:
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
    if patterns:
        clauses = round(patterns[0].count / patterns[0].share)
        heading(f"Patterns (of {counted(clauses, 'clause')} with no gap)")
        rows = [(p.slots, f"{p.count:,}", f"{p.share:.0%}", bar(p.share)) for p in patterns]
        print_table(["", ">", ">", ""], rows)


def _slots(slots: list[Slot]) -> None:
    rows = []
    for slot in slots:
        words = [
            Text.assemble(plain(word.word), (f" {word.count}/{word.log_dice:.1f}", "dim"))
            for word in slot.words[:6]
        ]
        if words:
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
            _refuse_absent(lexicon.entry(" ".join(verb)), structure, pattern, slot)
    if not found:
        say("No sentence matches.")
    for example in found:
        if json:
            print_json(example)
        else:
            show(plain(f"{example.file}:{example.line}:{example.column}: ", "dim"), marked(example))


def _refuse_absent(verb: Entry, rank: int | None, pattern: str | None, slot: str | None) -> None:
    """A choice that the verb lacks is a mistake, not an empty result."""
    if rank is not None:
        last = verb.structure_count
        if rank > last:
            valid = f"Its ranks are 1 to {last}." if last else "It has none."
            raise InputError(f"{verb.lemma!r} has no structure {rank}. {valid}")
        return
    if pattern is not None:
        kind, given, names = (
            "pattern",
            pattern,
            [p.slots for p in verb.patterns],
        )
    elif slot is not None:
        kind, given = "slot", slot
        names = list(verb.fillers.counts())
    else:
        return
    if given not in names:
        listed = ", ".join(map(repr, names[:_MOST_CHOICES])) or "none"
        more = f" and {len(names) - _MOST_CHOICES:,} rarer" if names[_MOST_CHOICES:] else ""
        raise InputError(f"{verb.lemma!r} has no {kind} {given!r}. It has: {listed}{more}.")
