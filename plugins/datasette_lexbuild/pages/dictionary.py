"""Download entries as a dictionary."""

from datasette_lexbuild.pages.query_form import listed
from datasette_lexbuild.rendering import Download, Page, Visit, refusal
from lexbuild.errors import InputError, UnknownVerb
from lexbuild.export.dictionary import compile_dictionary, dictionary_text

_FORMATS = {
    "html": ("A web page, to read or print", "verbs.html", "text/html"),
    "dmlex": ("DMLex, as JSON", "verbs.json", "application/json"),
    "dmlex-xml": ("DMLex, as XML", "verbs.xml", "application/xml"),
    "tei": ("TEI Lex-0", "verbs.tei.xml", "application/xml"),
}


def dictionary(visit: Visit) -> Page | Download:
    lexicon, format = visit.lexicon, visit.get("format")
    if lexicon.build.has_evidence and not visit.may_read:
        return refusal(visit)
    done, verbs, fault = lexicon.done(), listed(visit.get("verbs") or ""), None
    if format and not (verbs or done):
        fault = "No verb is marked as done yet, so name the verbs that you want."
    elif format in _FORMATS:
        try:
            lemmas = [lexicon.meant(verb).verb.lemma for verb in verbs] or None
            compiled = compile_dictionary(lexicon, lemmas, title=visit.get("title"))
        except (UnknownVerb, InputError) as error:
            fault = str(error)
        else:
            _, name, content_type = _FORMATS[format]
            text = dictionary_text(compiled, format.removesuffix("-xml"), xml=format == "dmlex-xml")
            return Download(name, content_type, iter([text]))
    elif format:
        fault = f"A dictionary’s format is one of: {', '.join(_FORMATS)}."
    formats = {name: said for name, (said, *_) in _FORMATS.items()}
    context = {"done": done, "formats": formats, "format": format, "fault": fault}
    return Page("dictionary", context, 400 if fault else 200)
