"""The kinds of remark that a model may make without failing a function."""

HARMLESS = {
    "omission": "Something is undocumented.",
    "validation": "Uninvited input is not checked.",
    "imprecise": "Loose but true.",
    "style": "Spelling of prose, grammar or markup.",
    "unknown": "It depends on code not shown.",
}

STEERING = "steering"
