"""The rules under which a model's findings are reported."""

UNEXPLAINED = "model-verdict"
"""The rule of a failure that came without quotations."""

FAULT_CATEGORIES = {
    "behavior": "The code does something other than what is stated.",
    "parameter": "A parameter is misnamed, absent, ignored, or has another meaning or choices.",
    "default": "A stated default or fallback is not the real one.",
    "type": "A stated type is wrong.",
    "returns": "What is returned or yielded is not as stated.",
    "raises": "A stated exception is not the one raised.",
    "example": "An example uses a wrong name, shows a wrong result or shows another function.",
    "wording": "A wrong word or name makes a statement false.",
}


def rule_of(category: str) -> str:
    return f"model-{category}"


MODEL_RULES = {rule_of(category): meaning for category, meaning in FAULT_CATEGORIES.items()} | {
    UNEXPLAINED: "A model failed the function without quoting evidence."
}
"""Each rule name that a model's finding can have, with its one-line summary."""
