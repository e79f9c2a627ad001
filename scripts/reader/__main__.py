"""Train the neural tagger's model, and write it into the package.

Each stage keeps its results in WORK, and a second run goes on from there.
"""

from pathlib import Path

import typer

from lexbuild_neural import MODEL
from scripts.reader.gather import gather
from scripts.reader.packing import pack_network, pack_senses
from scripts.reader.parsing import parse_all
from scripts.reader.teaching import teach
from scripts.reader.training import STEPS, train


def main(
    work: Path,
    ewt: Path,
    corpus: Path,
    manuals: Path,
    transformer: str = "en_core_web_trf",
    seed: int = 0,
    steps: int = STEPS,
    model: Path = MODEL,
) -> None:
    if not (work / "texts").exists():
        gather(work, ewt, corpus, manuals, seed)
    parse_all(work, transformer)
    teach(work, seed)
    train(work, seed, steps)
    pack_network(work, model)
    pack_senses(work, model)


if __name__ == "__main__":
    typer.run(main)
