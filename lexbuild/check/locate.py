"""Turn a fault in a parsed clause into a finding in the text as it was typed."""

from lexbuild.check.observation import Observation
from lexbuild.check.report import Finding
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.corpus.passage import Markup
from lexbuild.lexicon.analysis import Analysis, ClauseAnalysis, as_typed


def finding(analysis: Analysis, clause: ClauseAnalysis, fault: Observation, offset: int) -> Finding:
    """`offset` is where the analysed piece starts in the whole text."""
    sentence, told = clause.sentence, fault.explain()
    start, end = _span(analysis, sentence, fault.token)
    first = _span(analysis, sentence, 0)[0]
    last = _span(analysis, sentence, len(sentence.tokens) - 1)[1]
    position = analysis.position(sentence, fault.token)
    # Unexplained, "an object in 44 of 669" seems to say that the verb does take one.
    noise = ", no more than misparses give" if fault.evidence.count else ""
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
        count=fault.evidence.count,
        total=fault.evidence.total,
        evidence=told.evidence + noise,
        confidence=round(fault.confidence, 4),
        instead=told.instead,
        suggestion=told.suggestion,
        example=told.example,
    )


def _span(analysis: Analysis, sentence: ReadSentence, token: int) -> tuple[int, int]:
    passage, found = analysis.passage, sentence.tokens[token]
    word, start = as_typed(passage, sentence, token)
    end = start + len(word)
    if passage.markup is Markup.NONE:  # The spelling leaves out any markup inside the word.
        last = sentence.segment.start + found.start + len(found.form) - 1
        end = max(end, passage.raw_offset(last) + 1)
    return start, end
