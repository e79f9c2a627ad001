- id: lexbuild
  name: lexbuild
  description: Find verbs that are used as good text does not use them.
  entry: lexbuild check --lenient
  language: python
  types: [markdown]
  require_serial: true
