"""The kinds of remark that a model may make without failing a function."""

UNSEEN = "unknown"

HARMLESS = {
    "omission": "undocumented",
    "validation": "uninvited input is not checked",
    "imprecise": "loose but true",
    "style": "spelling, grammar or markup",
    UNSEEN: "it hangs on code not shown",
}

STEERING = "steering"
