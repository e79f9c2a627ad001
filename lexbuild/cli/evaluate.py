"""The commands that measure a lexicon against gold data."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lexbuild.cli import options as shared
from lexbuild.cli.output import print_json, print_table, say
from lexbuild.lexicon import Method
from lexbuild.library import Lexicon

app = Typer(no_args_is_help=True, help="Measure a lexicon against gold data that you supply.")

Gold = Annotated[Path, Argument(metavar="GOLD", help="The gold data.")]
Classifier = Annotated[Method, Option("--method", help="The classifier to train.")]


def _reading(name: str, measure: Callable[[Lexicon, Path], object]) -> None:
    """Register a measure for which the lexicon's tagger reads the gold text."""

    def command(
        gold: Gold,
        tagger: shared.Tagger = None,
        tagger_model: shared.TaggerModel = None,
        db: shared.Db = shared.DEFAULT_DB,
        json: shared.Json = False,
    ) -> None:
        with Lexicon(db, tagger=tagger, tagger_model=tagger_model, say=say) as lexicon:
            _report(measure(lexicon, gold), json)

    app.command(name, help=measure.__doc__)(command)


def _stored(name: str, measure: Callable[[Lexicon, Path], object]) -> None:
    """Register a measure that needs only what the lexicon stores."""

    def command(gold: Gold, db: shared.Db = shared.DEFAULT_DB, json: shared.Json = False) -> None:
        with Lexicon(db) as lexicon:
            _report(measure(lexicon, gold), json)

    app.command(name, help=measure.__doc__)(command)


def _trained(name: str, measure: Callable[[Lexicon, Path, Method], object]) -> None:
    """Register a measure that cross-validates a classifier."""

    def command(
        gold: Gold,
        method: Classifier = Method.DEFAULT,
        db: shared.Db = shared.DEFAULT_DB,
        json: shared.Json = False,
    ) -> None:
        with Lexicon(db) as lexicon:
            _report(measure(lexicon, gold, method), json)

    app.command(name, help=measure.__doc__)(command)


def _arguments(lexicon: Lexicon, gold: Path) -> object:
    """Find PropBank's numbered arguments. GOLD is CoNLL-U with PropBank's columns."""
    from lexbuild.evaluation.arguments import evaluate_arguments

    return evaluate_arguments(lexicon, gold)


def _pairs(lexicon: Lexicon, gold: Path) -> object:
    """Prefer the good sentence of each pair. GOLD has the columns paradigm, good and bad."""
    from lexbuild.evaluation.check import evaluate_pairs

    return evaluate_pairs(lexicon, gold)


def _alarms(lexicon: Lexicon, gold: Path) -> object:
    """Count false alarms. GOLD is good text, a sentence on each line."""
    from lexbuild.evaluation.check import evaluate_alarms

    return evaluate_alarms(lexicon, gold)


def _norms(lexicon: Lexicon, gold: Path) -> object:
    """Compare the tagger's verb-bias categories with a treebank's. GOLD is CoNLL-U."""
    from lexbuild.evaluation.norms import norms_agreement

    return norms_agreement(gold, lexicon.analyzer.tagger)


def _parses(lexicon: Lexicon, gold: Path) -> object:
    """Compare the patterns of a treebank's raw text with those of its trees. GOLD is CoNLL-U."""
    from lexbuild.evaluation.parses import evaluate_parses

    return evaluate_parses(lexicon, gold)


def _ratings(lexicon: Lexicon, gold: Path) -> object:
    """Correlate plausibility with ratings. GOLD has the columns verb, slot, noun and rating."""
    from lexbuild.evaluation.ratings import evaluate_ratings

    return evaluate_ratings(lexicon, gold)


def _patterns(lexicon: Lexicon, gold: Path) -> object:
    """Match slot patterns with frames. GOLD is VerbNet's folder, or a tar archive of it."""
    from lexbuild.evaluation.patterns import evaluate_patterns

    return evaluate_patterns(lexicon, gold)


def _alternations(lexicon: Lexicon, gold: Path) -> object:
    """Match alternations with VerbNet's. GOLD is its folder, or a tar archive of it."""
    from lexbuild.evaluation.alternations import evaluate_alternations

    return evaluate_alternations(lexicon, gold)


def _classes(lexicon: Lexicon, gold: Path, method: Method) -> object:
    """Cross-validate forced choices of class. GOLD has the columns verb and class."""
    from lexbuild.evaluation.classes import evaluate_classes

    return evaluate_classes(lexicon, gold, method)


def _labels(lexicon: Lexicon, gold: Path, method: Method) -> object:
    """Cross-validate the labels that users see. GOLD has the columns verb and class."""
    from lexbuild.evaluation.classes import evaluate_labels

    return evaluate_labels(lexicon, gold, method)


_reading("arguments", _arguments)
_stored("ratings", _ratings)
_stored("patterns", _patterns)
_trained("classes", _classes)
_trained("labels", _labels)
_stored("alternations", _alternations)
_reading("pairs", _pairs)
_reading("alarms", _alarms)
_reading("norms", _norms)
_reading("parses", _parses)


def _report(result: object, json: bool) -> None:
    if json:
        print_json(result)
    else:
        print_table(["", ">"], _figures(result, ()))


def _figures(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each figure of a nested result, named by the way to it."""
    if is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    if isinstance(value, list | tuple):
        value = {str(row.pop(next(iter(row)))): row for row in value}
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _figures(inner, (*path, name.replace("_", " ")))
    else:
        yield ": ".join(path), f"{value:.3f}" if isinstance(value, float) else str(value)
