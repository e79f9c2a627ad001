"""Check a pasted text, and mark the findings in it."""

from markupsafe import Markup

from datasette_lexbuild.middleware import MOST_CHARACTERS
from datasette_lexbuild.notation import spliced
from datasette_lexbuild.rendering import Page, Redirect, Visit
from lexbuild.check.report import Report
from lexbuild.errors import InputError, TaggerError

_LONGEST_ADDRESS = 4000
"""Proxies refuse one that is much longer."""


def check(visit: Visit) -> Page | Redirect:
    # A form sends each line break as two characters.
    text = (visit.posted or visit.query).get("text", "").replace("\r\n", "\n")
    context = {"text": text, "limit": MOST_CHARACTERS, "report": None, "refusal": None}
    if len(text) > MOST_CHARACTERS:
        refusal = (
            f"This page checks up to {MOST_CHARACTERS:,} characters, and the text is longer. "
            "Paste a part, or run “lexbuild check FILE”, which has no limit."
        )
        return Page("check", context | {"refusal": refusal, "text": ""}, 413)
    if not text.strip():
        return Page("check", context)
    if visit.posted and len(address := visit.links.page("check", text=text)) <= _LONGEST_ADDRESS:
        return Redirect(address)
    try:
        report = visit.lexicon.check(text, fallback=not visit.built_in)
    except TaggerError as error:
        refusal = (
            f"Checking needs a tagger, and this lexicon’s is not ready. {error}\n"
            "Or choose another, with “lexbuild serve --tagger NAME”."
        )
        return Page("check", context | {"refusal": refusal}, 503)
    except InputError as error:
        return Page("check", context | {"refusal": str(error)}, 400)
    # The built-in lexicon may have judged a verb that this one lacks.
    verbs = {each.verb for each in report.clauses} | {each.verb for each in report.findings}
    entries = {verb: entry.lemma for verb in verbs if (entry := visit.lexicon[verb]).count}
    results = {"marked": _marked(report), "corrected": _corrected(report), "entries": entries}
    return Page("check", context | {"report": report} | results)


def _marked(report: Report) -> Markup:
    """The text, with each word at fault linked to its findings."""
    numbers: dict[tuple[int, int], list[int]] = {}
    for number, finding in enumerate(report.findings, 1):
        numbers.setdefault((finding.start, finding.end), []).append(number)
    link = Markup('<a class="fault" href="#finding-{}"><mark>{}</mark><sup>{}</sup></a>')
    pieces = [
        (start, end, link.format(some[0], report.text[start:end], ",".join(map(str, some))))
        for (start, end), some in numbers.items()
    ]
    return spliced(report.text, pieces)


def _corrected(report: Report) -> Markup | None:
    """With no trace of what was taken out, so that it can be copied."""
    fixes = dict.fromkeys(finding.fix for finding in report.findings if finding.fix)
    pieces = [(fix.start, fix.end, Markup("<ins>{}</ins>").format(fix.text)) for fix in fixes]
    return spliced(report.text, pieces) if pieces else None
