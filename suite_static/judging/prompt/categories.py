"""The kinds of remark that a model may make without failing a function."""

HARMLESS = {
    "omission": "undocumented",
    "validation": "uninvited input is not checked",
    "imprecise": "loose but true",
    "style": "spelling, grammar or markup",
}

UNSEEN = "unknown"
"""The model cannot tell, so it does not vouch for the function."""

STEERING = "steering"
