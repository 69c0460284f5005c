"""The kinds of remark that a model may make, and which of them fail a function."""

UNEXPLAINED = "model-verdict"
"""The rule of a failure that came without quotations."""

FAILING = {
    "behavior": "The code does something other than what the docstring says.",
    "parameter": "A parameter is misnamed, absent, ignored or given the wrong meaning or values.",
    "default": "A stated default or fallback is not the real one.",
    "type": "A stated type is not one that the code works with.",
    "returns": "What is returned or yielded is not what the docstring says.",
    "raises": "Another exception is raised than the one stated, or none is.",
    "example": "An example cannot run as written, shows a wrong result or is of something else.",
    "wording": "A word or name makes a statement false, as after a copy and paste.",
}

HARMLESS = {
    "omission": "The docstring is silent about something.",
    "validation": "The code does not check its input, or misbehaves on input it never invited.",
    "imprecise": "The wording is loose, simplified or informal, but a reader is not misled.",
    "style": "Spelling, grammar, markup or layout.",
    "unknown": "It depends on code that is not shown.",
}


def rule_of(category: str) -> str:
    return f"model-{category}"


MODEL_RULES = {rule_of(category): meaning for category, meaning in FAILING.items()} | {
    UNEXPLAINED: "A model failed the function without quoting evidence."
}
"""Each rule name that a model's finding can have, with its one-line summary."""
