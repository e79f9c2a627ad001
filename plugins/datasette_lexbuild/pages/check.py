"""Check a pasted text, and mark the findings in it."""

from markupsafe import Markup

from datasette_lexbuild.middleware import MOST_CHARACTERS
from datasette_lexbuild.notation import spliced
from datasette_lexbuild.rendering import Page, Visit
from lexbuild.check.report import Report
from lexbuild.errors import InputError, TaggerError


def check(visit: Visit) -> Page:
    # A form sends each line break as two characters.
    text = visit.form.get("text", "").replace("\r\n", "\n")
    context = {"text": text, "limit": MOST_CHARACTERS, "report": None, "refusal": None}
    if visit.too_long or len(text) > MOST_CHARACTERS:
        refusal = (
            f"This page checks up to {MOST_CHARACTERS:,} characters, and the text is longer. "
            "Paste a part, or run “lexbuild check FILE”, which has no limit."
        )
        return Page("check", context | {"refusal": refusal}, 413)
    if not text.strip():
        return Page("check", context)
    try:
        report = visit.lexicon.check(text)
    except TaggerError as error:
        refusal = (
            f"Checking needs a tagger, and this lexicon’s is not ready. {error}\n"
            "Or choose another, with “lexbuild serve --tagger NAME”."
        )
        return Page("check", context | {"refusal": refusal}, 503)
    except InputError as error:
        return Page("check", context | {"refusal": str(error)}, 400)
    return Page("check", context | {"report": report, "marked": _marked(report)})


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
    return spliced(report.text, pieces, 0, len(report.text))
