"""The check command."""


def check() -> None:
    raise NotImplementedError
