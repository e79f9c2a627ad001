"""The classify command."""


def classify() -> None:
    raise NotImplementedError
