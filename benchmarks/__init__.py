"""Run lexbuild beside its peers, on the same text and cores."""
