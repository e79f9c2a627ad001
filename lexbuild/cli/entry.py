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
# The structures and the expressions that are shown under a sense.
_STRUCTURES, _OF_SENSE = 3, 6


def print_entry(tree: EntryTree, dispersion: bool = False) -> None:
    entry = tree.entry
    spread = _spread(entry.spread()) if dispersion else Text()
    done = plain(", done" if entry.done else "", "dim")
    show(plain(entry.lemma, "bold"), f"  {counted(entry.count, 'use')}", spread, done)
    if tree.senses:
        show()
        print_table([">#", ">share", "sense"], map(_sense_row, tree.senses))
    if tree.structures:
        show()
        columns = [">#", ">share", *([">docs", ">DP"] if spread else []), "structure"]
        print_table(columns, (_row(found, bool(spread)) for found in tree.structures))
    filed = {each.expression for sense in tree.senses for each in _first(sense.expressions)}
    others = [found for found in tree.expressions if found.expression not in filed]
    phrasal = all(verb.lemma.startswith(f"{entry.lemma} ") for verb in entry.phrasal)
    has_class = entry.classification and entry.classification.is_claimed
    lines = {
        "Expressions": _expressions(others),
        "Phrasal verbs" if phrasal else "Same base": _counts(
            (verb.lemma, verb.count) for verb in entry.phrasal[:_PHRASAL]
        ),
        "Class": class_line(entry.classification) if has_class else Text(),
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
    label = plain(found.label if found.label not in (None, OTHER, UNCERTAIN) else "", "italic")
    lines = [
        _spaced(_label(found), _edited(found), plain(", ".join(found.words), "green"), label),
        plain(found.definition or "", "italic"),
        *(_in_words(each) or plain(each.structure) for each in found.structures[:_STRUCTURES]),
        _expressions(_first(found.expressions)),
        *map(marked, found.examples),
    ]
    return found.sense, f"{found.share:.0%}", Text("\n").join(filter(None, lines))


def _label(found: Sense) -> Text:
    sign = "~" if console().options.ascii_only else "≈"
    name = found.name or ", ".join(found.like)
    return plain(f"{sign} {name}" if name and not found.edited else name, "bold")


def _edited(found: Sense | Structure) -> Text:
    return plain("(edited)" if found.edited else "", "magenta")


def _first(expressions: Sequence[Structure]) -> list[Structure]:
    return [each for at, each in enumerate(expressions) if at < _OF_SENSE or each.edited]


def _expressions(found: Sequence[Structure]) -> Text:
    """Those that a person added or changed have a line each."""
    induced = _counts((each.expression, each.support) for each in found if not each.edited)
    edited = (
        _spaced(
            _counts([(e.expression, e.support)]), _edited(e), plain(e.definition or "", "italic")
        )
        for e in found
        if e.edited
    )
    return Text("\n").join(filter(None, [induced, *edited]))


def _spaced(*parts: Text) -> Text:
    return Text("  ").join(filter(None, parts))


def _in_words(found: Structure) -> Text:
    return Text(": ").join(
        filter(None, [plain(found.reading or ""), plain(found.phrase or "", "cyan")])
    )


def _row(found: Structure, spread: bool = False) -> tuple[object, ...]:
    usually = plain(found.note, "italic")
    words = plain(_typical_words(found), "green")
    head = _spaced(plain(found.structure, "bold"), _edited(found), usually, words)
    definition = plain(found.definition or "", "italic")
    share = f"{found.probability:.{0 if found.probability >= 0.0095 else 1}%}"
    cells = (f"{found.documents:,}", f"{found.dispersion:.2f}") if spread else ()
    lines = filter(None, [head, _in_words(found), definition, *map(marked, found.examples)])
    return found.rank, share, *(plain(cell, "dim") for cell in cells), Text("\n").join(lines)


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
