"""Let a command take several options as one parameter, which Typer itself cannot do."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each parameter that is a dataclass, in that parameter's place."""
    members: dict[str, list[Parameter]] = {}
    kinds: dict[str, Any] = {}
    for name, parameter in signature(command).parameters.items():
        members[name] = [parameter]
        if is_dataclass(parameter.annotation):
            kinds[name] = parameter.annotation
            members[name] = list(signature(kinds[name]).parameters.values())

    @wraps(command)
    def run(**given: Any) -> None:
        for name, kind in kinds.items():
            given[name] = kind(**{field.name: given.pop(field.name) for field in members[name]})
        command(**given)

    flat = [p.replace(kind=Parameter.KEYWORD_ONLY) for some in members.values() for p in some]
    run.__signature__ = Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run
