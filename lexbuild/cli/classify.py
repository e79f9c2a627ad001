"""The command that lists classes, and trains the classifier again."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from lexbuild.cli import options as shared
from lexbuild.cli.output import counted, plain, print_json, print_table, say
from lexbuild.errors import InputError
from lexbuild.lexicon import OTHER, UNCERTAIN, Member, Method
from lexbuild.library import Lexicon

if TYPE_CHECKING:
    from lexbuild.build.classify import Classified


def classify(
    labels: Annotated[
        Path | None, Option(metavar="FILE", help="Train on this table of verb and class alone.")
    ] = None,
    built_in: Annotated[
        bool, Option("--built-in", help="Train on the built-in labels, not on saved ones.")
    ] = False,
    method: Annotated[
        Method | None, Option(help="published: Merlo and Stevenson's decision tree.")
    ] = None,
    force_choice: Annotated[bool, Option("--force-choice", help="Never answer uncertain.")] = False,
    save: Annotated[bool, Option("--save", help="Keep these classes in the lexicon.")] = False,
    tables: Annotated[
        bool, Option("--tables", help="Repeat Merlo and Stevenson's experiments instead.")
    ] = False,
    top: shared.Top = 20,
    db: shared.Db = shared.DEFAULT_DB,
    json: shared.Json = False,
) -> None:
    """List the verbs of each class, or classify them anew. --json lists every verb.

    Example: lexbuild classify --labels my-classes.csv --save
    """
    if tables:
        if save or force_choice or method is Method.DEFAULT:
            raise InputError("--tables goes without --save, --force-choice and --method default.")
        from lexbuild.cli.replication import print_replication

        print_replication(db, labels, built_in, json)
        return
    if labels or built_in or method or force_choice or save:
        from lexbuild.build.classify import reclassify

        result = reclassify(
            db,
            labels,
            method=method or Method.DEFAULT,
            force_choice=force_choice,
            built_in=built_in,
            save=save,
        )
        _explain(result, force_choice)
        if save:
            say(f"Saved in {db}.")
        members = result.members
    else:
        with Lexicon(db) as lexicon:
            if not (members := tuple(lexicon.catalogue.members(None))):
                raise InputError(f"{db} has no classes. Give your own with --labels.")
    if json:
        for m in members:
            answer = {"class": m.label, "probability": m.probability, "likeliest": m.likeliest}
            print_json({"verb": m.verb, **answer, "listed": m.listed, "count": m.count})
    else:
        _summary(members, top)


def _explain(result: "Classified", forced: bool) -> None:
    from lexbuild.classes.classifier import LEAST_MEMBERS

    classifier, outcome, labels = result.classifier, result.outcome, result.labels.classes
    borrowed = f", {classifier.borrowed:,} of them as the reference corpus uses them"
    say(
        f"Trained on {classifier.trained_on:,} of {counted(len(labels), 'labelled verb')}"
        f"{borrowed if classifier.borrowed else ''}."
    )
    if classifier.own_labels and (unused := sorted(labels.keys() - outcome.training.table.verbs)):
        more = " and more" if len(unused) > 10 else ""
        say(f"Too rare here, or not lemmas: {', '.join(unused[:10])}{more}.", "yellow")
    if lost := sorted(set(labels.values()) - set(outcome.training.names)):
        say(f"No verb is left to teach {', '.join(lost)}.", "yellow")
    sizes = zip(outcome.training.names, outcome.training.sizes.tolist(), strict=True)
    if small := [f"{name} ({size})" for name, size in sizes if size < LEAST_MEMBERS]:
        fate = "to be learnt" if forced else "ever to be claimed"
        say(
            f"Too few verbs {fate}: {', '.join(small)}. "
            f"A class needs {LEAST_MEMBERS}; is its name misspelt?",
            "yellow",
        )
    if outcome.doubt:
        say(f"Every answer is uncertain: {outcome.doubt}. Add text or labels.", "yellow")


def _summary(members: Sequence[Member], top: int) -> None:
    by_label: dict[str, list[str]] = defaultdict(list)
    for member in members:
        by_label[member.label].append(member.verb)
    ordered = sorted(by_label, key=lambda label: (label == UNCERTAIN, label == OTHER, label))
    print_table(
        ["class", ">verbs", "commonest"],
        [
            (plain(label, "bold"), f"{len(by_label[label]):,}", ", ".join(by_label[label][:top]))
            for label in ordered
        ],
    )
