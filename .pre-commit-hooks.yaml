- id: suite-static
  name: suite-static
  description: Find Python functions that do not do what their docstring says.
  entry: suite-static scan --force-exclude --dependents
  # Ends the options, so that a file whose name starts with a dash is read as a file.
  args: ["--"]
  language: python
  types_or: [python, pyi, jupyter, markdown, rst]
  # A commit that only deletes a file passes no names, and can still break a docstring.
  always_run: true
  # One process, with workers of its own and one summary.
  require_serial: true
