"""`python -m lexbuild` is the `lexbuild` command."""

from lexbuild.cli import main

if __name__ == "__main__":
    main()
