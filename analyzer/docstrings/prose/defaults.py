"""Find the default values that a docstring states."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.docstrings.markup import NAMED
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText, Passage
from suite_static.analyzer.docstrings.prose.values import is_same_value, read_value
from suite_static.analyzer.docstrings.prose.words import has_word, stem, stems
from suite_static.analyzer.syntax.literals import NOT_CONSTANT

_VALUE = (
    r"(?:(?::[a-z]{1,12}){1,3}:)?(?:`{1,2}+|\*{1,2}+|C\{)?+"
    r"(?P<value>b?'[^']{0,100}'|b?\"[^\"]{0,100}\"|(?<=`)[^`]{1,100}(?=`)"
    r"|\([^()]{0,100}\)|\[[^\[\]]{0,100}\]|\{\}"
    r"|0[xob][\da-fA-F]{1,16}+|[-+]?(?:\d{1,3}(?:,\d{3})++(?!\d)|\.?\d(?:[\d_]|\.(?=\d|e)){0,30}+)(?:[eE][-+]?\d{1,3})?+"
    r"(?![\w%/^-]|\*+ ?[\w(])|[^\W\d](?:[.-]?\w){0,80}+)"
    r"(?:`{1,2}+|\*{1,2}+(?![\w *])|(?<=\w)\}(?=[ .,)]|$))?+"
)
_ABSENT = r"(?:not (?:given|specified|provided|set|supplied|passed)|omitted|unspecified)"
_VERB = r"(?: ?[:=]|,? (?:is set to|is|are|to|of|will be):?| -(?= )|) ?"
_OPENS_CLAUSE = (
    r"""(?:^|(?<=[(\[*])|(?<=[.,;:)\]}`'" -] )"""
    r"|(?<=the option )|(?<=which )|(?<=and )|(?<=[Ii]t )|(?<=his )|(?<=ptional ))"
)
_LEADING = re.compile(
    rf"(?:{_OPENS_CLAUSE}(?:(?:[Tt]he|[Ii]ts) )?default|(?:The default|Default))"
    rf"(?:s|ing)?(?: value)?+(?!\w|\(\w+\), \w+\()\*{{0,2}}{_VERB}{_VALUE}"
    rf"|(?:(?:{_OPENS_CLAUSE}b|B)y default,|[Bb]y default) (?:(?:it|this) is |is )?(?:set to )?"
    rf"{_VALUE.replace('<value>', '<other>')}"
)
_IN_PROSE = re.compile(
    rf"(?:{NAMED}(?:,? (?:which |it )?defaults to| \(default(?:s to| is|:| ?=|))"
    rf"|[Dd]efault (?:value )?(?:(?:of|for) (?:the )?)?{NAMED} is"
    rf"|[Bb]y default,? {NAMED} is(?: set to)?"
    rf"|If {NAMED} is {_ABSENT}, it defaults to"
    rf"|(?<=\. )(?:Defaults to|(?:The d|D)efault(?: value)? is)) ?{_VALUE}"
)
_IS_USED = re.compile(rf"If (?:{_ABSENT}|(?P<none>`*None`*)), {_VALUE} (?:is|will be) used(?:\.|$)")
_WITH_NOUN = re.compile(rf"\b[Tt]he default (?P<noun>[a-z]{{1,20}}) is {_VALUE}")
_MARK = re.compile(
    r",? ?[(\[](?:the |by )?[Dd]efault(?: value)?[)\]]|, the default(?=[,.)])"
    r"| (?:is |used as |being |as )the default(?=[.,;)]|$)|(?: is used)? by default(?=[.,;)]| \(|$)"
)
_BEFORE_MARK = re.compile(rf"(?:^|(?<=[ ({{])){_VALUE}$")
_OFFERS = re.compile(
    r"(?:^|[.;,({|/]|[a-z]:|(?:^|[.:;)] )[-*+]"
    r"|\b(?:or|and|with|either|are|one of|(?:can|may|must) be)"
    r"|(?:^|[.;,] |\b(?:if|when) )(?:(?:it|this) is(?: set to)?|set to)|\b(?:if|when)) ?$",
    re.IGNORECASE,
)
"""What stands before a value that is offered as a choice, and not just spoken of."""
_NEXT_CHOICE = re.compile(r""" or [`'"]""")
_BULLET = re.compile(r"""[-*+] |[`'"]\S{1,40} ?(?::|--?) """)
_ENDS = re.compile(
    r"$|[.;](?: |$)|\.?[)\]]|[,:] | ?[(\[]| [-\u2013\u2014]| (?:which|meaning|i\.e|A |[A-Z][a-z])"
    rf"| (?:if|when) {_ABSENT}| (?:due to|because|since|so|corresponding|resulting"
    r"|indicating|to [a-z])"
)
_UNIT = re.compile(
    r" ?[(\[]?(?:(?:milli)?seconds?|secs?|m?s|minutes?|hours?|days?|bytes|pixels|px"
    r"|degrees|points|char(?:acter)?s?|Hz|[kKMG][A-Za-z]{1,4})\b"
)
_CONDITION = re.compile(
    r",? ?\(?(?:if|when|unless|for|on|in|or|but|except|and|with|where|else)\b"
    r"(?! (?:not|which|omi|unsp|you|if you))"
)
_GLOSS = re.compile(
    r",? (?:but (?:if )?you|where |unless |and (?:the|it) |= [a-z]|for (?:\w+[ -])?compat"
    r"|(?:and|but) (?:this |it )?(?:can|could|may|must|should) (?:also )?be |see )"
    r"""|(?<=['"`]) (?:for [a-z]+$|[a-z]+s |will )"""
)
"""What follows a value to explain it: "'c' for cubic", "'all' plots each"."""
_GOES_ON = re.compile(r""", [`'"\d]|[,;] .*(?:otherwise|default)|.*, but [`'"\d]\S*+.* for """)
_OF_ANOTHER_TIME = re.compile(
    r"\.\. (?:version|deprecated)|\b(?:will (?:change|default)|changed (?:from|to|in)|future"
    r"|default\w* (?:\w+ ){0,4}will become|previously,? (?:\w+ ){0,2}default\w*|used to default)\b"
)
_INNER_ENTRY = re.compile(
    r"(?:(?:[-*+]|[#\d]\.) )?[`*]{0,4}"
    r"(?:(?!default)[a-z_]\w{0,80}+[`*\"]{0,4} ?(?:\(.{0,200}\))? ?(?::|--)(?: |$)"
    r"""|['"]\w{1,80}+['"]`{0,2} ?[:,(] ?(?:int|float|bool|str|list|dict|tuple)\b)"""
)
_KEYED = re.compile(r"""['"`]+\w{1,80}+['"`]+ ?[-:]""")
_NOUN = re.compile(r" ([a-z]{2,20})")
_COUNTED = stems("iterations steps samples times items retries attempts lines rows epochs")
_BARE_TEXT = re.compile(r"[A-Za-z][A-Za-z0-9-]*|\d+(?:\.\d+){2,3}")
_DESCRIBES = frozenset({
    "none", "null", "nothing", "empty", "blank", "unset", "undefined", "unspecified", "unlimited",
    "all", "any", "both", "automatic", "auto", "current", "default", "required", "optional", "used",
    "disabled", "enabled", "off", "on", "no", "yes", "one", "now", "today", "system", "random",
})  # fmt: skip
"""Bare words that tell what happens, and need not be the string that makes it happen."""
_STANDS_FOR = re.compile(r"None \((?:[-\d.]+|True|False|'[^']*')\)")
_NAME_BEFORE = re.compile(
    r"(?:`(?!(?:dict|list|str|int|bool|True|False)`)([^\W\d]\w*)`+"
    r"|(\b[a-z]+_\w+|--[\w-]+)) ?\($"
)
_ANOTHERS_DEFAULT = re.compile(r"\bthe default (?:of|from) (?:[^.;(]|\.\w){1,80}\($")
_MID_SENTENCE = re.compile(r"\) [a-z]")
_SENTENCE_END = re.compile(r"\.(?: |$)")
_LONGEST_DESCRIPTION = 4000


class StatedDefault(Struct, frozen=True, gc=False):
    written: str
    """Without markup."""
    line: int
    context: str
    """The text in which it stands."""
    marked: bool = False
    """It is set off as code, or stands where the style puts a default."""
    unit: str = ""
    conditional: bool = False
    """The sentence goes on to limit it: "0 for images, 1 otherwise"."""
    effective: bool = False
    """It says what happens when nothing is given, which need not be a value of the parameter."""
    in_passing: bool = False
    """It stands in a list item or a bracketed remark, and so may be something else's default."""
    in_type: bool = False

    def __str__(self) -> str:
        return (
            f"default: {self.written} {self.unit}".strip() + ", on a condition" * self.conditional
        )

    @property
    def value(self) -> object:
        """The Python value that it spells, or `NOT_CONSTANT` for a name or other words."""
        return read_value(self.written)

    @property
    def is_scaled(self) -> bool:
        """Its unit is a multiple, such as GB, of one that the code may count in."""
        return self.unit.lstrip("([").startswith(tuple("kKMG"))

    def agrees_with(self, actual: object) -> bool | None:
        """Compare it with a real default. None if the two cannot be compared."""
        value = self.value
        if value is NOT_CONSTANT and isinstance(actual, str) and actual:
            return is_same_value(self.written, actual) or (False if self._is_text(actual) else None)
        if value is NOT_CONSTANT or (self.in_passing and type(value) is not type(actual)):
            return None
        # Escapes do not survive a docstring as they were written.
        return "\\" in self.written or is_same_value(value, actual, bool(self.unit))

    def shows(self, text: str) -> bool:
        """Tell whether the words around it quote a string."""
        return any(f"{quote}{text}{quote}" in self.context for quote in "'\"")

    def _is_text(self, actual: str) -> bool:
        """Tell whether words without quotation marks are a string, and not a name or an account."""
        written = self.written
        if self.shows(written) or (self.marked and not any(map(str.isalnum, written))):
            return True
        if "/" in written and "/" in actual:
            return self.marked and " " not in written
        if (written.lower() in _DESCRIBES and f"`{written}`" not in self.context) or has_word(
            self.context, actual
        ):
            return False
        short, long = sorted((written.lower(), actual.lower()), key=len)
        letters = iter(long)
        is_shortened = all(letter in letters for letter in short)
        return all(map(_BARE_TEXT.fullmatch, (written, actual))) and not is_shortened


def stated_defaults(claim: NamedEntry) -> list[StatedDefault]:
    """List every default that an entry gives, in its type or in its description."""
    found = [*_in_passage(claim.type, True), *defaults_in(claim.description, claim.name)]
    context = f"{claim.type.text} {claim.description.text}"
    return [replace(stated, context=context) for stated in found]


def defaults_in(passage: Passage, name: str = "") -> list[StatedDefault]:
    """List the defaults in a text about one thing: a description, a help text, an attribute's."""
    passage = _own_part(passage)
    found = list(_in_passage(passage, False, name))
    if " used" in passage.text and (match := _IS_USED.search(_present(passage.text))):
        line, marked = passage.line_at(match.start("value")), "` " in match[0]
        found.append(
            StatedDefault(match["value"], line, passage.text, marked, effective=bool(match["none"]))
        )
    if name and not found and "efault" in passage.text:
        found += [stated for about, stated in _named(passage) if about == name]
    return found


def defaults_in_prose(parsed: ParsedText) -> dict[str, list[StatedDefault]]:
    """Find the defaults given outside the entries, by name. Those that name nothing are at ""."""
    found: dict[str, list[StatedDefault]] = {}
    for passage in (parsed.summary, *parsed.prose):
        if "efault" in passage.text and passage.section in ("", "note", "notes"):
            for name, stated in _named(passage):
                found.setdefault(name, []).append(stated)
    return found


def _named(passage: Passage) -> Iterator[tuple[str, StatedDefault]]:
    text = _present(passage.text)
    for match in _IN_PROSE.finditer(text):
        if stated := _stated(passage, text, match, "value", False):
            yield match[1] or match[2] or match[3] or match[4] or "", stated


def _own_part(description: Passage) -> Passage:
    """Cut a description where it starts to list keys or fields, which have their own defaults."""
    for at in range(1, len(description.parts) if "efault" in description.text else 0):
        if _INNER_ENTRY.match(description.parts[at]):
            parts = description.parts[:at]
            return Passage(" ".join(parts), parts, description.lines[:at])
    return description


def _present(text: str) -> str:
    """Cut the text where it starts to speak of the defaults of other releases."""
    text = text[:_LONGEST_DESCRIPTION]
    for other in _OF_ANOTHER_TIME.finditer(text):
        if other[0][0] == ".":
            return text[: other.start()].rstrip()
        start = text.rfind(". ", 0, other.start()) + 1
        if "efault" in text[start:].partition(". ")[0]:
            return text[:start]
    return text


def _in_passage(passage: Passage, in_type: bool, name: str = "") -> Iterator[StatedDefault]:
    if "efault" not in passage.text:
        return
    text = _present(passage.text)
    for match in _LEADING.finditer(text):
        group = "value" if match["value"] else "other"
        if not in_type and _is_about_another(passage, match, name):
            continue
        if stated := _stated(passage, text, match, group, in_type, name):
            yield stated
    if in_type and "{" not in text:
        return
    for match in _WITH_NOUN.finditer(text):
        if match["noun"] != "value" and (stated := _stated(passage, text, match, "value", False)):
            yield replace(stated, effective=match["noun"] != name)
    yield from _marked(passage, text)


def _is_about_another(passage: Passage, match: re.Match[str], name: str) -> bool:
    """Tell whether a default in brackets belongs to the word before it, and not to the entry."""
    before = passage.text[: match.start()]
    if not before.endswith("("):
        return before.endswith(" which ") and _is_in_passing(passage, match.start())
    if _ANOTHERS_DEFAULT.search(before[-100:]):
        return True
    if named := _NAME_BEFORE.search(before[-100:]):
        return (named[1] or named[2]) != name
    return ". " in before and bool(_MID_SENTENCE.match(passage.text, match.end()))


def _marked(passage: Passage, text: str) -> Iterator[StatedDefault]:
    """Find the choices that "(default)" follows."""
    for mark in _MARK.finditer(text):
        before = _BEFORE_MARK.search(text, max(0, mark.start() - 120), mark.start())
        if not before or not _is_offered(passage, before.start()):
            continue
        value, line = before["value"], passage.line_at(before.start("value"))
        is_word = before[0] == value and value[0].isalpha()
        is_aside = value[0] == "(" and "," not in value and value != "()"
        if not is_aside and (not is_word or value.lower() in ("true", "false", "none")):
            limited = bool(_CONDITION.match(text, mark.end())) and text[mark.end()] == " "
            limited = limited and not _NEXT_CHOICE.match(text, mark.end())
            passing = _is_in_passing(passage, before.start("value")) and value[0] not in "'\""
            marked = "`" in before[0]
            yield StatedDefault(value, line, text, marked, conditional=limited, in_passing=passing)


def _is_in_passing(passage: Passage, at: int) -> bool:
    place = passage.lines.index(passage.line_at(at))
    if place and (_BULLET.match(passage.parts[place]) or _KEYED.match(passage.parts[place])):
        return True
    depth = 0
    for position in range(at - 1, max(-1, at - 300), -1):
        depth += {")": 1, "(": -1}.get(passage.text[position], 0)
        if depth < 0:
            return "efault" not in passage.text[position : position + 14]
    return False


def _is_offered(passage: Passage, at: int) -> bool:
    """Tell whether a value is a choice. In a list, only what opens an item is one."""
    start, in_list = 0, False
    for part in passage.parts:
        if start > at:
            break
        if _BULLET.match(part):
            if at - start <= 2:
                return True
            in_list = True
        start += len(part) + 1
    return not in_list and bool(_OFFERS.search(passage.text, max(0, at - 40), at))


def _stated(
    passage: Passage, text: str, match: re.Match[str], group: str, in_type: bool, name: str = ""
) -> StatedDefault | None:
    value, end = match[group], match.end()
    unit = _UNIT.match(text, end) if value[-1].isdigit() else None
    noun = _NOUN.match(text, end) if value[-1].isdigit() else None
    counted = noun if noun and stem(noun[1]) in stems(name) | _COUNTED else None  # "10 workers"
    end = after.end() if (after := unit or counted) else end
    stop = _SENTENCE_END.search(text, end, end + 200)
    rest = text[end : stop.start() if stop else end + 200]
    if _STANDS_FOR.match(value + rest):
        return None  # "None (0)" gives two values, and either may be the real one.
    is_glossed = _GLOSS.match(text, end, end + len(rest))
    conditional = not is_glossed and bool(
        _CONDITION.match(rest) or (not in_type and _GOES_ON.match(rest))
    )
    if not (conditional or is_glossed or _ENDS.match(text, end)):
        return None
    if text[end : end + 1] in ("(", "["):
        return None  # A call or an index.
    marked = in_type or match[0].endswith("`")
    lead = text[: match.start(group)].lower()
    is_attribute = lead.endswith("default ") and not lead.endswith("(default ")  # "default shell"
    if is_attribute and not marked and read_value(value) is NOT_CONSTANT:
        return None
    line = passage.line_at(match.start(group))
    passing = not in_type and _is_in_passing(passage, match.start(group))
    return StatedDefault(
        value,
        line,
        text,
        marked,
        unit[0].strip() if unit else "",
        conditional,
        in_passing=passing,
        in_type=in_type,
    )
