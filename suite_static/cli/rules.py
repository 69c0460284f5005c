"""`suite-static rules`: list the checks, or explain one with its examples."""

import argparse

_WIDTH = 88


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="the rule to explain")


def run(arguments: argparse.Namespace) -> int:
    from suite_static.cli.output import write_output

    write_output(_listing() if arguments.rule is None else _explanation(arguments.rule))
    return 0


def _listing() -> str:
    from suite_static.analyzer.model_rules import MODEL_RULES
    from suite_static.analyzer.rules import all_rules

    checks = {
        name: rule.summary + ("" if rule.on_by_default else " (off by default)")
        for name, rule in all_rules().items()
    }
    width = max(map(len, [*checks, *MODEL_RULES]))
    lines = []
    for title, rules in (("Checks that need no model", checks), ("With --model", MODEL_RULES)):
        lines += [f"{title}:", *(f"  {name:{width}}  {text}" for name, text in rules.items()), ""]
    return "\n".join([*lines, "Run `suite-static rules RULE` for an explanation and examples."])


def _explanation(name: str) -> str:
    from textwrap import dedent, fill, indent

    from suite_static.analyzer.model_rules import MODEL_RULES
    from suite_static.analyzer.rules import all_rules
    from suite_static.errors import UsageError, did_you_mean

    if name in MODEL_RULES:
        return f"{name}: {MODEL_RULES[name]}\n\nOnly a scan with --model reports this."
    rule = all_rules().get(name)
    if rule is None:
        hint = did_you_mean(name, [*all_rules(), *MODEL_RULES])
        raise UsageError(f"unknown rule {name!r}.{hint or ' `suite-static rules` lists them.'}")
    parts = [f"{name}: {rule.summary}"]
    for paragraph in dedent(rule.explanation).strip().split("\n\n"):
        parts.append(fill(paragraph, _WIDTH, break_on_hyphens=False))
    if not rule.on_by_default:
        parts.append(f"Off by default. Turn it on with `--select default,{name}`.")
    for path, text in rule.beside:
        parts += [f"The examples stand beside this {path}:", indent(text.strip(), "    ")]
    for title, sources in (("Reported:", rule.should_fail), ("Not reported:", rule.should_pass)):
        for source in sources:
            parts += [title, indent(dedent(source).strip("\n").rstrip(), "    ")]
    return "\n\n".join(parts)
