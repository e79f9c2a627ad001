"""Train the proofreader, and write it into the package.

Each stage keeps its results in WORK, and a second run goes on from there.
"""

from pathlib import Path

import typer

from lexbuild_neural import PROOFREADER
from scripts.proofreader.gather import gather
from scripts.proofreader.packing import pack
from scripts.proofreader.training import STEPS, train


def main(
    work: Path, texts: list[Path], seed: int = 0, steps: int = STEPS, model: Path = PROOFREADER
) -> None:
    work.mkdir(parents=True, exist_ok=True)
    if not (work / "examples.pickle").exists():
        gather(work, texts, seed)
    train(work, seed, steps)
    pack(work, model)


if __name__ == "__main__":
    typer.run(main)
