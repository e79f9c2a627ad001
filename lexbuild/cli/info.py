"""The commands that describe a lexicon, the taggers and the cache."""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from lexbuild.cli import options as shared
from lexbuild.cli.output import counted, megabytes, plain, print_json, print_table, show
from lexbuild.lexicon import migrated_copies
from lexbuild.library import Lexicon


def info(db: shared.Db = shared.DEFAULT_DB, json: shared.Json = False) -> None:
    """Show what a lexicon was built from, and where the tagging cache is.

    Example: lexbuild info
    """
    from lexbuild.tagging.cache import Cache

    cache = Cache.default()
    with Lexicon(db) as lexicon:
        build, files, options = lexicon.build, lexicon.files, dict(lexicon.options)
        entries = lexicon.catalogue.verb_count()
        if not build.has_evidence:  # A copy for sharing has only a placeholder.
            options.pop("path", None)
        keys, documents = lexicon.documents.keys, len(lexicon.documents.ids)
        commonest = [verb.lemma for verb in lexicon.verbs(10)]
    if json:
        cached = {"folder": str(cache.folder), "bytes": cache.size(), "limit": cache.limit}
        more = {"verbs": entries, "options": options, "files": files, "cache": cached}
        more |= {"documents": documents, "metadata": keys}
        print_json(
            {"lexicon": str(db), "bytes": lexicon.file.stat().st_size, **asdict(build), **more}
        )
        return
    tagger = (
        f"{build.tagger} ({build.tagger_model})" if build.tagger else "none: the input was tagged"
    )
    corpus = (len(files), "file"), (build.words, "word"), (build.sentences, "sentence")
    described = ", ".join(f"{key} ({counted(values, 'value')})" for key, values in keys.items())
    rows = {
        "Lexicon": f"{db} ({megabytes(lexicon.file.stat().st_size)}), by lexbuild {build.version}",
        "Corpus": ", ".join(counted(*part) for part in (*corpus, (build.clauses, "clause"))),
        "Documents": f"{documents:,}, by {described}" if documents else "left out, for sharing",
        "Language": build.language,
        "Tagger": tagger,
        "Model": build.model,
        "Options": "; ".join(f"{name}: {', '.join(values)}" for name, values in options.items()),
        "Verbs": f"{entries:,}, led by {', '.join(commonest)}",
        "Sentences": "included" if build.has_evidence else "left out, for sharing",
    }
    for name, value in rows.items():
        show(plain(f"{name:<11}", "dim"), value)
    used = f"{megabytes(cache.size())} of at most {cache.limit / 1e9:g} GB"
    show(plain(f"{'Cache':<11}", "dim"), f"{cache.folder} ({used})")


def taggers(
    language: Annotated[str, Option(metavar="CODE", help="The language to be tagged.")] = "en",
    json: shared.Json = False,
) -> None:
    """Show which taggers are ready, and how to ready the others.

    Example: lexbuild taggers
    """
    from lexbuild.tagging.registry import statuses

    found = statuses(language)
    if json:
        print_json(found)
        return
    print_table(
        ["tagger", "state", ""],
        [
            (s.name, plain("ready", "green"), s.model)
            if s.ready
            else (s.name, plain("not ready", "yellow"), s.reason)
            for s in found
        ],
    )
    for status in found:
        if status.fix:
            show(f"\nTo ready {status.name}:\n  {status.fix}")


def clear_cache() -> None:
    """Delete the cache of tagged text. Lexicons are not affected.

    Example: lexbuild clear-cache
    """
    from lexbuild.tagging.cache import Cache

    cache = Cache.default()
    size = cache.clear()
    for copy in migrated_copies():
        size += copy.stat().st_size
        copy.unlink()
    show(f"Removed {megabytes(size)} from {cache.folder.parent}.")
