- id: suite-static
  name: suite-static
  description: Find Python functions that do not do what their docstring says.
  entry: suite-static scan --force-exclude
  # Ends the options, so that a file whose name starts with a dash is read as a file.
  args: ["--"]
  language: python
  types: [python]
  # One process, with workers of its own and one summary.
  require_serial: true
