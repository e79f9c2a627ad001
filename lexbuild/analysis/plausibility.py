"""Smoothed selectional preferences."""

from lexbuild.analysis.model import StoredModel


def plausibility(model: StoredModel, verb: str, slot: str, word: str) -> float:
    raise NotImplementedError
