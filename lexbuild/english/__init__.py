"""All that lexbuild knows about English in particular."""
