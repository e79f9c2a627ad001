"""The cost of the browser's pages: python -m benchmarks.pages LEXICON"""

import asyncio
import sys
import time
from statistics import median
from urllib.parse import quote_plus

from datasette.app import Datasette

from lexbuild import Lexicon

HEAVY_PAGES = (
    "lexicon",
    "classes",
    "verb/have?top=200",
    "compare?first=say&second=have",
    "concordance/say?page=999",
    "concordance/say?slot=subj&page=999",
)


async def main(db: str) -> None:
    datasette = Datasette([db])
    root = datasette.urls.database(datasette.get_database().name)

    async def milliseconds(page: str) -> float:
        times = []
        for _ in range(7):
            start = time.perf_counter()
            (await datasette.client.get(f"{root}/-/{page}")).raise_for_status()
            times.append(time.perf_counter() - start)
        return 1000 * median(times)

    with Lexicon(db) as lexicon:
        verbs = lexicon.verbs(1005)
    say = await milliseconds("verb/say")
    print(f"{say:6.0f} ms  verb/say")
    for rank in (200, 500, 1000):
        if near := verbs[rank - 5 : rank + 4]:
            usual = median([await milliseconds(f"verb/{quote_plus(v.lemma)}") for v in near])
            print(
                f"{usual:6.0f} ms  verbs near rank {rank}; say costs {say / usual:.2f} times that"
            )
    for page in HEAVY_PAGES:
        print(f"{await milliseconds(page):6.0f} ms  {page}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
