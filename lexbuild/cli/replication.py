"""Print the tables of Merlo and Stevenson's experiments, as repeated on a lexicon."""

from pathlib import Path

from lexbuild.build.classify import labelled_features
from lexbuild.classes.replication import REPEATS, Experiment, Replication, Trial, replicate
from lexbuild.cli.output import heading, plain, print_json, print_table, say, show


def print_replication(db: Path, labels: Path | None, built_in: bool, json: bool) -> None:
    found = replicate(*labelled_features(db, labels, built_in))
    if found.missing:
        say(f"The corpus never uses {', '.join(found.missing)}.", "yellow")
    if json:
        print_json(found)
        return
    _means(found)
    ablation = found.ablation
    _trials(f"Decision tree, 10 folds repeated {REPEATS} times", ablation)
    _confusions("Confusions with all features", ablation, ablation.trials[0])
    _confusions("Confusions without ANIM", ablation, ablation.trials[-1])
    if found.psych:
        _trials("With psychological verbs", found.psych)
    heading(f"Hierarchical clustering: {found.cluster_accuracy:.1%} accuracy")
    print_table(
        ["cluster", "verbs of that class", "other verbs"],
        [(c.name, ", ".join(c.members), ", ".join(c.strays)) for c in found.clusters],
    )


def _means(found: Replication) -> None:
    heading("Class means" + (" (the journal's in brackets)" if found.means[0].journal else ""))
    rows = []
    for row in found.means:
        cells = [f"{mean:.2f}" for mean in row.means]
        if row.journal:
            cells = [f"{own} ({mean:.2f})" for own, mean in zip(cells, row.journal, strict=True)]
        rows.append([row.name, row.verbs, *cells])
    print_table(
        ["class", ">verbs", *(f">{name}" for name in found.ablation.trials[0].features)], rows
    )


def _trials(title: str, experiment: Experiment) -> None:
    heading(title)
    show(f"{experiment.verbs} verbs; baseline {experiment.baseline:.1%}")
    print_table(
        ["features", ">accuracy", ">s.e.", *(f">F {plain(name)}" for name in experiment.classes)],
        [
            [" ".join(t.features), *(f"{x:.1%}" for x in (t.accuracy, t.standard_error, *t.f))]
            for t in experiment.trials
        ],
    )


def _confusions(title: str, experiment: Experiment, trial: Trial) -> None:
    heading(title)
    print_table(
        ["actual \\ assigned", *(f">{plain(name)}" for name in experiment.classes)],
        [(name, *row) for name, row in zip(experiment.classes, trial.confusions, strict=True)],
    )
