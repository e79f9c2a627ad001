"""Turn a fault in a parsed clause into a finding in the text as it was typed."""

from lexbuild.check.observation import Edit, Fault
from lexbuild.check.report import Finding, Fix
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.corpus.passage import ERASED, Markup
from lexbuild.lexicon.analysis import Analysis, ClauseAnalysis, as_typed


def finding(
    analysis: Analysis, clause: ClauseAnalysis, fault: Fault, offset: int, source: str
) -> Finding:
    """`offset` is where the analysed piece starts in the whole text."""
    sentence, told = clause.sentence, fault.explain()
    start, end = _span(analysis, sentence, fault.token)
    first = _span(analysis, sentence, 0)[0]
    last = _span(analysis, sentence, len(sentence.tokens) - 1)[1]
    position = analysis.position(sentence, fault.token)
    edit = fault.edit
    replaces = edit and (edit.start, edit.end) == (fault.token, fault.token + 1)
    return Finding(
        code=fault.code,
        verb=clause.verb,
        slot=fault.slot,
        message=told.message,
        word=analysis.text[start:end],
        start=start + offset,
        end=end + offset,
        line=position.line,
        column=position.column,
        sentence=analysis.text[first:last],
        sentence_start=first + offset,
        count=fault.count,
        total=fault.total,
        evidence=told.evidence,
        confidence=round(fault.confidence, 4),
        instead=told.instead,
        suggestion=edit.text if edit and edit.text and replaces else None,
        example=told.example,
        fix=_fix(analysis, sentence, edit, offset) if edit else None,
        source=source,
    )


def _fix(analysis: Analysis, sentence: ReadSentence, edit: Edit, offset: int) -> Fix:
    text, (start, _) = analysis.text, _span(analysis, sentence, edit.start)
    if edit.start == edit.end:  # The new word goes before any markup that opens the next.
        start = len(text[:start].rstrip(ERASED))
        return Fix(start + offset, start + offset, f"{edit.text} ")
    end = _span(analysis, sentence, edit.end - 1)[1]
    if not edit.text:  # A space goes with it, but not a line break.
        start, end = (
            (start, end + 1) if text[end : end + 1] == " " else (len(text[:start].rstrip(" ")), end)
        )
    typed = text[start:end]
    new = edit.text.upper() if typed.isupper() else edit.text
    return Fix(start + offset, end + offset, new.capitalize() if typed.istitle() else new)


def _span(analysis: Analysis, sentence: ReadSentence, token: int) -> tuple[int, int]:
    passage, found = analysis.passage, sentence.tokens[token]
    word, start = as_typed(passage, sentence, token)
    end = start + len(word)
    if passage.markup is Markup.NONE:  # The spelling leaves out any markup inside the word.
        last = sentence.segment.start + found.start + len(found.form) - 1
        end = max(end, passage.raw_offset(last) + 1)
    return start, end
