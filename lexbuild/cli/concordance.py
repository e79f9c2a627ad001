"""The command that shows the sentences behind a count."""

from dataclasses import asdict, dataclass
from typing import Annotated

from typer import Argument, Option

from lexbuild.cli import options as shared
from lexbuild.cli.groups import grouped
from lexbuild.cli.output import marked, plain, print_json, say, show
from lexbuild.errors import InputError
from lexbuild.lexicon import ALL, Concordance, Entry, Hit, Selection


@dataclass(frozen=True)
class Choice:
    """Some of a verb's clauses."""

    structure: Annotated[
        int | None, Option(min=1, max=10**9, metavar="RANK", help="Of this structure only.")
    ] = None
    sense: Annotated[
        int | None,
        Option(min=1, max=10**9, metavar="N", help="In this sense only, with its own ranks."),
    ] = None
    expression: Annotated[
        str | None, Option(metavar="WORDS", help='Of this expression only: "take part in".')
    ] = None
    pattern: Annotated[
        str | None, Option(metavar="SLOTS", help='Of this pattern only: "subj obj obl:from".')
    ] = None
    slot: Annotated[str | None, Option(metavar="NAME", help="With this slot only.")] = None
    word: Annotated[str | None, Option(metavar="LEMMA", help="With this word in --slot.")] = None

    def selection(self, entry: Entry | None) -> Selection:
        choices = self.structure, self.expression, self.pattern, self.slot
        if sum(choice is not None for choice in choices) > 1 or (self.word and not self.slot):
            raise InputError(
                "Give one of --structure, --expression, --pattern and --slot; "
                "--word goes with --slot."
            )
        if entry is None and (self.structure or self.sense or self.expression):
            raise InputError("--structure, --sense and --expression go with a verb.")
        rank = entry.rank_of(self.expression) if entry and self.expression is not None else None
        word = self.word and self.word.lower()
        return Selection(
            self.structure, rank, self.pattern, None, None, self.slot, word, sense=self.sense
        )


@dataclass(frozen=True)
class Lines:
    """Which of them are shown."""

    top: shared.Top = 20
    sample: Annotated[
        int | None, Option(min=1, max=10**9, metavar="N", help="Draw so many at random instead.")
    ] = None
    seed: Annotated[int, Option(metavar="N", help="The same seed draws the same sample.")] = 0

    def of(self, found: Concordance) -> list[Hit]:
        return found.sample(self.sample, self.seed) if self.sample else found.hits(self.top)


@grouped
def concordance(
    choice: Choice,
    lines: Lines,
    corpus: shared.Corpus,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[VERB] [QUERY]", help="A verb in any inflection, a query, or both."),
    ] = None,
    query: shared.Query = "",
    category: Annotated[
        str | None, Option(metavar="NAME", help="Those in this column of the norms: double_object.")
    ] = None,
    json: shared.Json = False,
) -> None:
    """Show the sentences behind a verb, a sense, a structure, a construction or any other count.

    \b
    Example: lexbuild concordance buy --slot obj --word house
    Example: lexbuild concordance "iobj obj" --sample 10 --seed 1
    """
    from lexbuild.search import Query, split_verb

    verb, terms = split_verb(typed := " ".join(words or ()))
    more = [query, f"category={category}" if category else ""]
    with corpus.open() as lexicon:
        if not lexicon.build.has_evidence:
            what = "the built-in lexicon" if lexicon.is_built_in else "a copy for sharing"
            raise InputError(f"{corpus.db} is {what}, which has no sentences.")
        if terms and verb and not lexicon.matches(verb):  # It may as well be a misspelt slot.
            known = lexicon.matches(first := verb.split()[0])
            verb, terms = (first, typed.split(None, 1)[1]) if known else ("", typed)
        entry = lexicon.entry(verb) if verb else None
        asked = Query(lexicon, " ".join(filter(None, [terms, *more])), choice.selection(entry))
        if not (entry or asked.text or asked.selection != ALL):
            raise InputError('Give a verb or a query: lexbuild concordance give "iobj obj"')
        for note in asked.notes:
            say(note, "yellow")
        if not (hits := lines.of(asked.clauses([entry.verb] if entry else None))):
            if entry and not lexicon.where:
                _refuse_absent(entry, asked.selection)
            say("No sentence matches.")
        for hit in hits:
            e = hit.example
            if json:
                metadata = lexicon.documents.metadata(hit.document)
                print_json({**asdict(e), "verb": hit.verb, "metadata": metadata})
            else:
                show(plain(f"{e.file}:{e.line}:{e.column}: ", "dim"), marked(e))


def _refuse_absent(entry: Entry, selection: Selection) -> None:
    last = entry.structure_count
    if selection.sense is not None:
        last = len(entry.sense(selection.sense, 0).structures)
    if selection.structure is not None and selection.structure > last:
        valid = f"Its ranks are 1 to {last}." if last else "It has none."
        raise InputError(f"{entry.lemma!r} has no structure {selection.structure}. {valid}")
    if selection.pattern is not None:
        entry.require("pattern", selection.pattern, [p.slots for p in entry.patterns])
    if selection.slot is not None:
        entry.require("slot", selection.slot, list(entry.fillers.counts()))
