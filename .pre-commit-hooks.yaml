- id: lexbuild
  name: lexbuild
  description: Find verbs that are used as good text does not use them.
  entry: lexbuild check --lenient
  language: python
  types: [markdown]
  exclude: (^|/)\.  # As `lexbuild check .` does, so that one baseline serves both.
  require_serial: true
