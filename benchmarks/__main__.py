"""The benchmarks: python -m benchmarks CORPUS... [--every N] [--only NAME]..."""

import argparse
import json
import sys
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean

from benchmarks import inputs
from benchmarks.measure import Run, measure, median_seconds
from lexbuild import Lexicon, UnknownVerb
from lexbuild.build.workers import usable_cores

PAPER_VERBS = (
    "ask,begin,believe,buy,cause,change,die,earn,expect,find,"
    "give,help,kill,like,move,offer,pay,raise,sell,spend"
)
PROGRAMS = Path(sys.executable).parent


@dataclass(frozen=True)
class Built:
    run: Run
    words: int
    db: Path
    cache: Path


@dataclass
class Bench:
    corpus: list[Path]
    every: int
    folder: Path

    def induce(self, name: str, *arguments: object, cache: str = "") -> Built:
        """A whole build, from an empty cache unless `cache` names an earlier build."""
        db, home = self.folder / f"{name}.db", self.folder / f"{cache or name}.cache"
        command = [PROGRAMS / "lexbuild", "induce", *arguments, "--db", db, "--json"]
        run = measure(command, {"LEXBUILD_CACHE": str(home)})
        words = json.loads(run.output)["read"]["words"]
        cached = sum(path.stat().st_size for path in home.glob("tagged/*"))
        report(name, run, words, f"lexicon {db.stat().st_size / words:.1f} B/word")
        more = f"largest process {run.largest_bytes / 1e6:,.0f} MB, main {run.own_share:.0%}"
        print(f"{'':24}cache {cached / words:.1f} B/word, {more}", flush=True)
        return Built(run, words, db, home)

    @cached_property
    def text(self) -> Path:
        return inputs.write_sample(self.corpus, self.folder / "text.txt", self.every)

    @cached_property
    def neural(self) -> Built:
        return self.induce("neural", self.text, "--tagger", "neural")

    @cached_property
    def spacy(self) -> Built:
        return self.induce("spacy", self.text, "--tagger", "spacy")

    @cached_property
    def regex(self) -> Built:
        return self.induce("regex", self.text, "--tagger", "regex")

    def peer(self) -> None:
        command = [sys.executable, "-m", "benchmarks.textacy_peer", self.text, usable_cores()]
        # Left alone, each of spaCy's processes would start a BLAS thread for every core.
        stock = measure(command, {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"})
        report("spaCy and textacy", stock, self.regex.words)
        for tagger in ("neural", "regex", "spacy"):
            seconds = getattr(self, tagger).run.seconds
            ratio(f"{tagger} against spaCy and textacy", stock.seconds / seconds)

    def conllu(self) -> None:
        trees = inputs.write_conllu(inputs.paragraphs([self.text]), self.folder / "a.conllu", 10**6)
        ours = self.induce("conllu", trees)
        (settings := self.folder / "stark.ini").write_text(inputs.STARK_SETTINGS)
        files = ["--config_file", settings, "--input", trees, "--output", self.folder / "stark.tsv"]
        runs = {
            n: measure([PROGRAMS / "stark", *files, "--cpu_cores", n]) for n in {1, usable_cores()}
        }
        for cores, run in runs.items():
            report(f"STARK, {cores} cores", run, ours.words)
        ratio("CoNLL-U against STARK", min(r.seconds for r in runs.values()) / ours.run.seconds)

    def workers(self) -> None:
        for tagger in ("neural", "regex"):
            one, two = (
                getattr(self, tagger)
                if jobs == usable_cores()
                else self.induce(f"{tagger}-{jobs}", self.text, "--tagger", tagger, "--jobs", jobs)
                for jobs in (1, 2)
            )
            ratio(f"two workers against one, {tagger}", one.run.seconds / two.run.seconds)

    def rebuild(self) -> None:
        first = self.neural.run.seconds
        again = self.induce("options", self.text, "--min-support=5", cache="neural")
        ratio("rebuild with other options", first / again.run.seconds)
        extra = inputs.write_sample(self.corpus, self.folder / "extra.txt", 100 * self.every, 1)
        more = self.induce("more", self.text, extra, cache="neural")
        ratio("rebuild with 1% more text", first / more.run.seconds)

    def verbs(self) -> None:
        some = self.induce("verbs", self.text, "--verbs", PAPER_VERBS)
        ratio("--verbs against all verbs", self.neural.run.seconds / some.run.seconds)
        same_counts, overlaps = 0, []
        with Lexicon(self.neural.db) as whole, Lexicon(some.db) as part:
            for verb in PAPER_VERBS.split(","):
                try:
                    same_counts += whole.verb(verb).count == part.verb(verb).count
                except UnknownVerb:
                    continue
                ours, theirs = ({s.structure for s in x.structures(verb)} for x in (part, whole))
                overlaps.append(10 - len(theirs - ours))
        print(f"same count for {same_counts} of {len(overlaps)} verbs; of each top 10, on average")
        print(f"{fmean(overlaps):.1f} and at least {min(overlaps)} are the same", flush=True)

    def scale(self) -> None:
        tenth = inputs.write_sample(self.corpus, self.folder / "tenth.txt", 10)
        small = self.induce("tenth", tenth, "--tagger", "regex")
        large = self.induce("whole", *self.corpus, "--tagger", "regex")
        ratio("time for the whole against a tenth", large.run.seconds / small.run.seconds)
        query = median_seconds([PROGRAMS / "lexbuild", "query", "buy", "--db", large.db])
        start = median_seconds([PROGRAMS / "lexbuild", "--version"])
        ratio(f"query ({query:.3f} s) against --version ({start:.3f} s)", query / start)


def report(name: str, run: Run, words: int, more: str = "") -> None:
    figures = (
        f"{run.seconds:7.1f} s {words / run.seconds:9,.0f} words/s {run.peak_bytes / 1e6:6,.0f} MB"
    )
    print(f"{name:22}{words:11,} words {figures}  {more}", flush=True)


def ratio(name: str, value: float) -> None:
    print(f"==> {name}: {value:.2f}", flush=True)


def main() -> None:
    names = ["peer", "conllu", "workers", "rebuild", "verbs", "scale"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument(
        "--every", type=int, default=1, help="use one paragraph in so many, except for `scale`"
    )
    parser.add_argument("--only", action="append", choices=names)
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep the lexicons")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if given.keep:
            given.keep.mkdir()
        bench = Bench(given.corpus, given.every, given.keep or Path(scratch))
        for name in given.only or names:
            getattr(bench, name)()


if __name__ == "__main__":
    main()
