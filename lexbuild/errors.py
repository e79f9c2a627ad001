"""The errors that a user can cause. Each message gives the cause and, if there is one, the fix."""


class LexbuildError(Exception):
    """The base of every expected error."""


class InputError(LexbuildError):
    """A corpus, a table or an option cannot be used as given."""


class LexiconError(LexbuildError):
    """A lexicon cannot be opened or written."""


class TaggerError(LexbuildError):
    """A tagger is unknown or broken."""


class TaggerNotReady(TaggerError):
    """A tagger lacks its library or its model; `fix` is the command that readies it."""

    def __init__(self, reason: str, fix: str) -> None:
        super().__init__(reason, fix)
        self.reason = reason
        self.fix = fix

    def __str__(self) -> str:
        return f"{self.reason}. Run: {self.fix}"


class UnknownVerb(LexbuildError, LookupError):
    """The lexicon has no entry for a verb."""

    def __init__(self, verb: str, suggestions: tuple[str, ...] = ()) -> None:
        super().__init__(verb, suggestions)
        self.verb = verb
        self.suggestions = suggestions

    def __str__(self) -> str:
        hint = f" Did you mean {', '.join(self.suggestions)}?" if self.suggestions else ""
        return f"The lexicon has no verb {self.verb!r}.{hint}"
