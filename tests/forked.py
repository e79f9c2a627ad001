"""Run the command line in a forked process, as `python -m lexbuild` would be run.

`runpy` gives this the name `request`, with the arguments, the folder, the environment, and a file
for each of the three streams.
"""

import os
import sys

from lexbuild.cli import main

arguments, folder, environment, streams = globals()["request"]
os.chdir(folder)
os.environ.clear()
os.environ.update(environment)
for descriptor, (name, path) in enumerate(streams.items()):
    os.dup2(os.open(path, os.O_RDWR), descriptor)
    mode, errors = ("r", "strict") if name == "stdin" else ("w", "backslashreplace")
    setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8", errors=errors, closefd=False))
sys.argv = ["lexbuild", *arguments]
main()
