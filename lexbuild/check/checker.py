"""Check a stream of texts, a batch at a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from lexbuild.analysis.analyzer import Analysis, Analyzer, ClauseAnalysis, Part, as_typed
from lexbuild.check.context import Context
from lexbuild.check.judge import Judge
from lexbuild.check.observation import Observation
from lexbuild.check.report import CheckedClause, Code, Counts, Finding, Report, Verdict
from lexbuild.clauses.clause import Construction
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.clauses.tree import Tree
from lexbuild.corpus.paragraphs import split_long
from lexbuild.corpus.passage import Markup, Passage, clean
from lexbuild.errors import InputError
from lexbuild.store import verbs

NO_VERB = -2.0


@dataclass
class _Draft:
    """A report in the making. A very long text arrives in several pieces."""

    offset: int = 0
    scores: list[float] = field(default_factory=list)
    clauses: list[CheckedClause] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    counts: Counts = field(default_factory=Counts)


class Checker:
    def __init__(
        self,
        analyzer: Analyzer,
        judge: Judge,
        threshold: float,
        ignore: Iterable[str],
        ignore_verbs: Iterable[str],
    ) -> None:
        if not 0.5 <= threshold <= 1:
            raise InputError(f"The threshold is a confidence from 0.5 to 1, not {threshold}.")
        self._analyzer, self._judge, self._threshold = analyzer, judge, threshold
        self._codes = frozenset(map(_code, _listed(ignore)))
        self._verbs = {
            lemma
            for typed in _listed(ignore_verbs)
            for lemma in (typed, *(v.lemma for v in verbs.matches(analyzer.model.store, typed)[:1]))
        }

    def check(self, passages: Iterable[Passage]) -> Iterator[Report]:
        """One report for each passage, in order, even if reading a later one fails."""
        wholes: deque[Passage | None] = deque()
        failure: list[InputError] = []

        def pieces() -> Iterator[Passage]:
            try:
                for passage in passages:
                    cut = list(split_long(passage)) if passage.markup is Markup.NONE else [passage]
                    wholes.extend([*[None] * (len(cut) - 1), passage])
                    yield from cut
            except InputError as error:
                failure.append(error)

        draft = _Draft()
        for analysis in self._analyzer.analyze(pieces()):
            self._add(draft, analysis)
            if (whole := wholes.popleft()) is not None:
                yield _report(draft, whole, analysis)
                draft = _Draft()
        if failure:
            raise failure[0]

    def _add(self, draft: _Draft, analysis: Analysis) -> None:
        clauses = iter(analysis.clauses)
        for sentence in analysis.sentences:
            self._sentence(draft, analysis, sentence, [next(clauses) for _ in sentence.clauses])
        draft.offset += len(analysis.text)

    def _sentence(
        self, draft: _Draft, analysis: Analysis, sentence: ReadSentence, read: list[ClauseAnalysis]
    ) -> None:
        tree = Tree(sentence.tokens, self._judge.usage.build.language == "en")
        scores, verdicts, findings = [], [], []
        for clause in read:
            score, verdict = 0.0, Verdict.UNKNOWN
            if clause.clause.construction is not Construction.ATTRIBUTIVE:
                if clause.verb not in self._verbs:
                    found = self._judge.weigh(Context(clause, tree), self._threshold, self._codes)
                    score, verdict = found.score, found.verdict
                    findings += [_finding(analysis, clause, f, draft.offset) for f in found.faults]
                scores.append(score)
                verdicts.append(verdict)
            draft.clauses.append(_checked(clause, score, verdict, draft.offset))
        if not any(token.form[0].isalnum() for token in sentence.tokens if token.form):
            return
        if not scores:
            scores.append(0.0 if any(t.upos == "AUX" for t in sentence.tokens) else NO_VERB)
        judged = sum(verdict is not Verdict.UNKNOWN for verdict in verdicts)
        draft.scores += scores
        draft.findings += sorted(findings, key=lambda finding: finding.start)
        draft.counts += Counts(1, judged > 0, bool(findings), len(verdicts), judged, len(findings))


def _listed(names: Iterable[str]) -> list[str]:
    """Names as people give them: one string or several, with commas or without."""
    given = [names] if isinstance(names, str) else names
    return [name for each in given for part in each.split(",") if (name := clean(part).lower())]


def _code(name: str) -> Code:
    try:
        return Code(name)
    except ValueError:
        raise InputError(f"No finding has the code {name!r}. Codes: {', '.join(Code)}.") from None


def _report(draft: _Draft, passage: Passage, last: Analysis) -> Report:
    text = passage.raw if passage.markup is Markup.NONE else last.text
    score = sum(draft.scores) / len(draft.scores) if draft.scores else NO_VERB
    return Report(
        passage.line, text, score, tuple(draft.findings), tuple(draft.clauses), draft.counts
    )


def _checked(clause: ClauseAnalysis, score: float, verdict: Verdict, offset: int) -> CheckedClause:
    def moved(parts: tuple[Part, ...]) -> tuple[Part, ...]:
        return tuple(replace(part, start=part.start + offset) for part in parts)

    arguments, adjuncts = moved(clause.arguments), moved(clause.adjuncts)
    start = clause.start + offset
    return CheckedClause(clause.verb, start, clause.structure, arguments, adjuncts, score, verdict)


def _span(analysis: Analysis, sentence: ReadSentence, token: int) -> tuple[int, int]:
    word, start = as_typed(analysis.passage, sentence, token)
    return start, start + len(word)


def _finding(
    analysis: Analysis, clause: ClauseAnalysis, fault: Observation, offset: int
) -> Finding:
    sentence, told = clause.sentence, fault.explain()
    start, end = _span(analysis, sentence, fault.token)
    first = _span(analysis, sentence, 0)[0]
    last = _span(analysis, sentence, len(sentence.tokens) - 1)[1]
    position = analysis.position(sentence, fault.token)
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
        count=round(fault.rate.count),
        total=round(fault.rate.total),
        evidence=told.evidence,
        confidence=fault.confidence,
        instead=told.instead,
        suggestion=told.suggestion,
        example=told.example,
    )
