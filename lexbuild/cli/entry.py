"""Print a verb's entry as a dictionary would, and the figures behind it."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from lexbuild.clauses.clause import marker
from lexbuild.cli.classes import (
    class_line,
    print_alternations,
    print_class,
    print_similar,
    roles_line,
)
from lexbuild.cli.output import bar, console, counted, heading, marked, plain, print_table, show
from lexbuild.lexicon import OTHER, UNCERTAIN, EntryTree, Pattern, Sense, Slot, Spread, Structure

_PHRASAL, _SIMILAR, _COLLOCATES = 12, 6, 6


def print_entry(tree: EntryTree) -> None:
    entry, senses, structures, expressions = (
        tree.entry,
        tree.senses,
        tree.structures,
        tree.expressions,
    )
    show(plain(entry.lemma, "bold"), f"  {counted(entry.count, 'use')}", _spread(entry.spread()))
    if senses:
        show()
        print_table([">#", ">share", "sense, typical words and example"], map(_sense_row, senses))
    if structures:
        show()
        several = (entry.spread().documents or 0) > 1
        columns = [
            ">#",
            ">share",
            *[">docs", ">DP"] * several,
            "structure, typical words and example",
        ]
        print_table(columns, (_row(found, several) for found in structures))
    phrasal = all(verb.lemma.startswith(f"{entry.lemma} ") for verb in entry.phrasal)
    lines = {
        "Expressions": _counts((found.expression, found.support) for found in expressions),
        "Phrasal verbs" if phrasal else "Same base": _counts(
            (verb.lemma, verb.count) for verb in entry.phrasal[:_PHRASAL]
        ),
        "Class": class_line(entry.classification),
        "Roles": roles_line(entry.lemma, entry.roles),
        "Alternations": plain(", ".join(found.name for found in entry.alternations)),
        "Similar verbs": plain(", ".join(found.verb for found in entry.similar[:_SIMILAR])),
    }
    if rows := [(plain(name, "bold"), line) for name, line in lines.items() if line]:
        show()
        print_table(["", ""], rows)


def _spread(found: Spread) -> Text:
    if not found.dispersion and (found.documents or 0) < 2:  # The corpus is a single document.
        return Text()
    return plain(
        f" in {counted(found.documents or 0, 'document')}, DP {found.dispersion:.2f}", "dim"
    )


def _sense_row(found: Sense) -> tuple[object, ...]:
    head = Text.assemble(_label(found), "  ", plain(", ".join(found.words), "green"))
    if found.label not in (None, OTHER, UNCERTAIN):
        head.append_text(plain(f"  {found.label}", "italic"))
    lines = [head, plain("  ".join(each.structure for each in found.structures[:2]), "dim")]
    lines += [marked(found.example)] if found.example else []
    return found.sense, f"{found.share:.0%}", Text("\n").join(filter(None, lines))


def _label(found: Sense) -> Text:
    sign = "~" if console().options.ascii_only else "≈"
    return plain(f"{sign} {', '.join(found.like)}" if found.like else "", "bold")


def _row(found: Structure, spread: bool = False) -> tuple[object, ...]:
    head = Text("  ").join(
        part
        for part in (
            plain(found.structure, "bold"),
            plain("usually passive" * found.usually_passive, "italic"),
            plain(_typical_words(found), "green"),
        )
        if part
    )
    share = f"{found.probability:.{0 if found.probability >= 0.0095 else 1}%}"
    cells = (f"{found.documents:,}", f"{found.dispersion:.2f}") if spread else ()
    return (
        found.rank,
        share,
        *(plain(cell, "dim") for cell in cells),
        Text("\n").join([head, *map(marked, found.examples)]),
    )


def _typical_words(found: Structure) -> str:
    """As in "firm, investor ~ land, house; from farmer", where the tilde stands for the verb."""
    subject, others = "", []
    for argument in found.arguments:
        words = ", ".join(argument.words[: 4 if len(found.arguments) < 3 else 3])
        if argument.slot != "subj":
            others += [f"{marker(argument.slot)} {words}".lstrip()] * bool(words)
        elif argument.filler != "PERSON" or len(found.arguments) == 1:
            subject = words
    return f"{subject} ~ {'; '.join(others)}".strip() if subject or others else ""


def _counts(pairs: Iterable[tuple[object, int]]) -> Text:
    return Text(", ").join(Text.assemble(plain(name), (f" {n:,}", "dim")) for name, n in pairs)


def print_details(tree: EntryTree) -> None:
    entry, senses, expressions = tree.entry, tree.senses, tree.expressions
    for sense in senses:
        heading(f"Sense {sense.sense}")
        show(_label(sense), plain(f"  {counted(sense.count, 'use')}"))
        print_table([">", ">", ""], map(_row, sense.structures))
        show(plain("Similar verbs: ", "dim"), ", ".join(each.verb for each in sense.similar))
    if expressions:
        heading("Expressions")
        rows = [
            (plain(e.expression, "bold"), f"{e.support:,}", Text().join(map(marked, e.examples)))
            for e in expressions
        ]
        print_table(["", ">", ""], rows)
    _print_patterns(entry.main_patterns)
    _print_slots(entry.arguments)
    print_class(entry.classification)
    print_alternations(entry.alternations)
    print_similar(entry.similar)


def _print_patterns(patterns: Sequence[Pattern]) -> None:
    if patterns:
        clauses = round(patterns[0].count / patterns[0].share)
        heading(f"Patterns (of {counted(clauses, 'clause')} with no gap)")
        rows = [(p.slots, f"{p.count:,}", f"{p.share:.0%}", bar(p.share)) for p in patterns]
        print_table(["", ">", ">", ""], rows)


def _print_slots(slots: Sequence[Slot]) -> None:
    rows = []
    for slot in slots:
        words = [
            Text.assemble(plain(word.word), (f" {word.count}/{word.log_dice:.1f}", "dim"))
            for word in slot.words[:_COLLOCATES]
        ]
        if words:
            rows.append((slot.slot, f"{slot.count:,}", Text(", ").join(words)))
    if rows:
        heading("Typical words (count/logDice)")
        print_table(["", ">", ""], rows)
