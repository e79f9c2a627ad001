"""What lexbuild needs to know about English in order to read it."""
