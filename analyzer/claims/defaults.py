"""The default values that a text states."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

from msgspec.structs import replace

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.entries import Role, described, named
from suite_static.analyzer.claims.values import is_same_value, read_value
from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.docstrings import parse_docstring
from suite_static.analyzer.docstrings.markup import NAMED
from suite_static.analyzer.docstrings.members import as_one_entry
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText, Passage
from suite_static.analyzer.syntax.facts import Docstring
from suite_static.analyzer.syntax.literals import NOT_CONSTANT

# 'a', (1, 2), 1e-3, 10,000 or a name, with any markup round it
_VALUE = (
    r"(?:(?::[a-z]{1,12}){1,3}:)?(?:`{1,2}+|\*{1,2}+|C\{)?+"
    r"(?P<value>(?<!\w)b?'[^']{0,100}'|b?\"[^\"]{0,100}\"|(?<=`)[^`]{1,100}(?=`)"
    r"|\([^()]{0,100}\)|\[[^\[\]]{0,100}\]|\{\}"
    r"|0[xob][\da-fA-F]{1,16}+|[-+]?(?:\d{1,3}(?:,\d{3})++(?!\d)|\.?\d(?:[\d_]|\.(?=\d|e)){0,30}+)(?:[eE][-+]?\d{1,3})?+"
    r"(?![\w%/^-]|\*+ ?[\w(])|[^\W\d](?:[.-]?\w){0,80}+)"
    r"(?:`{1,2}+|\*{1,2}+(?![\w *])|(?<=\w)\}(?=[ .,)]|$))?+"
)
_ABSENT = r"(?:not (?:given|specified|provided|set|supplied|passed)|omitted|unspecified)"
_OPENS_CLAUSE = (
    r"""(?:^|(?<=[(\[*])|(?<=[.,;:)\]}`'" -] )"""
    r"|(?<=the option )|(?<=which )|(?<=and )|(?<=[Ii]t )|(?<=his )|(?<=ptional ))"
)
# "Defaults to 2", "(default: 2)", "The default value is 2", "by default 2"
_LEADING = re.compile(
    rf"(?:(?:{_OPENS_CLAUSE}(?:(?:[Tt]he|[Ii]ts) )?default|The default|Default)"
    r"(?:s|ing)?(?: value)?+(?!\w|\(\w+\), \w+\()\*{0,2}"
    r"(?: ?[:=]|,? (?:is set to|is|are|to|of|will be):?| -(?= )|) ?"
    rf"|(?:(?:{_OPENS_CLAUSE}b|B)y default,|[Bb]y default) "
    rf"(?:(?:it|this) is |is )?(?:set to )?){_VALUE}"
)
# "If omitted, 2 is used.", "The default size is 2."
_IN_EFFECT = re.compile(
    rf"(?:If (?:{_ABSENT}|`*None`*), (?=\S+ (?:is|will be) used(?:\.|$))"
    rf"|\b[Tt]he default (?!value)[a-z]{{1,20}} is ){_VALUE}"
)
# "`size` defaults to 2", "The default of `size` is 2", "By default, `size` is 2"
_NAMING = re.compile(
    rf"(?:{NAMED}(?:(?: is {_ABSENT})?,? (?:which |it )?defaults to| \(default(?:s to| is|:| ?=|))"
    rf"|[Dd]efault (?:value )?(?:(?:of|for) (?:the )?)?{NAMED} is"
    rf"|[Bb]y default,? {NAMED} is(?: set to)?) ?{_VALUE}"
)
# What follows a value: "2 (default)", "2, the default", "2 by default"
_MARK = re.compile(
    r",? ?[(\[](?:the |by )?[Dd]efault(?: value)?[)\]]|, the default(?=[,.)])"
    r"| (?:is |used as |being |as )the default(?=[.,;)]|$)|(?: is used)? by default(?=[.,;)]| \(|$)"
)
_BEFORE_MARK = re.compile(rf"(?:^|(?<=[ ({{])){_VALUE}$")
# What stands before a value that is offered, as in "If 2 (default)" and not "If not 2 (default)".
_OFFERS = re.compile(
    r"(?:^|[.;,({|/]|[a-z]:|(?:^|[.:;)] )[-*+]"
    r"|\b(?:or|and|with|either|are|one of|(?:can|may|must) be)"
    r"|(?:^|[.;,] |\b(?:if|when) )(?:(?:it|this) is(?: set to)?|set to)|\b(?:if|when)) ?$",
    re.IGNORECASE,
)
# "- 'fast': ...", "'fast' - ..."
_BULLET = re.compile(r"""[-*+] |[`'"]\S{1,40} ?(?::|--?) """)
# What follows a value that is given in full: "2.", "2, which ...", "2 if omitted"
_ENDS = re.compile(
    r"$|[.;](?: |$)|\.?[)\]]|[,:] | [(\[]| [-\u2013\u2014]| (?:which|meaning|i\.e|A |[A-Z][a-z])"
    rf"| (?:if|when) {_ABSENT}| (?:due to|because|since|so|corresponding|resulting"
    r"|indicating|to [a-z]|(?:is|will be) used)"
)
# What may limit it or add another: "2 for masks", "2, or 3 if ...", "'a', 'b'"
_GOES_ON = re.compile(
    r",? ?\(?(?:if|when|unless|for|on|in|or|but|except|and|with|where|else)\b(?! (?:not|omi|unsp))"
    r"""|, [`'"\d]|[,;] .*otherwise|.*, but [`'"\d]| = """
)
# "2 seconds", "2 (MB)"
_UNIT = re.compile(
    r" ?[(\[]?(?:(?:milli)?seconds?|secs?|m?s|minutes?|hours?|days?|bytes|pixels|px"
    r"|degrees|points|char(?:acter)?s?|Hz|[kKMG][A-Za-z]{1,4})\b"
)
# "2 workers."
_COUNTED = re.compile(r" [a-z]{2,20}s(?=[.,;)]|$)")
# ".. versionchanged:: 2.0", "The default will change"
_OF_ANOTHER_TIME = re.compile(
    r"\.\. (?:version|deprecated)|\b(?:will (?:change|default)|changed (?:from|to|in)|future"
    r"|default\w* (?:\w+ ){0,4}will become|previously,? (?:\w+ ){0,2}default\w*|used to default)\b"
)
# "- depth (int): ...", "'depth' : int", "[depth] ...", where an entry lists keys or fields
_INNER_ENTRY = re.compile(
    r"(?:(?:[-*+]|[#\d]\.) )?[`*]{0,4}"
    r"(?:(?!default)[a-z_]\w{0,80}+[`*\"]{0,4} ?(?:\(.{0,200}\))? ?(?::|--)(?: |$)"
    r"|\[(?!default|optional|required)[a-z]\w{2,80}+\] \w"
    r"""|['"]\w{1,80}+['"]`{0,2} ?[:,(] ?(?:int|float|bool|str|list|dict|tuple)\b)"""
)
# "at `limit` (", "using --strength (", "the default of the line ("
_ANOTHER_BEFORE = re.compile(
    r"(?:`(?!(?:dict|list|str|int|bool|True|False)`)([^\W\d]\w*)`+"
    r"|(\b[a-z]+_\w+|--[\w-]+|\bthe default (?:of|from) [^.;(]{1,80})) ?\($"
)
# "E.g. with 8 rows it defaults to "
_IN_EXAMPLE = re.compile(r"(?:E\.g\.|For example)[^.()]*$")
# "%(default)s", "{port}"
_PLACEHOLDER = re.compile(r"\{[^{}'\"]*\}|%[(a-z]|\$")
# "EPS", "127.0.0.1"
_BARE_TEXT = re.compile(r"[A-Za-z][A-Za-z0-9-]*|\d+(?:\.\d+){2,3}")
_DESCRIBES = frozenset({
    "none", "null", "nothing", "empty", "blank", "unset", "undefined", "unspecified", "unlimited",
    "all", "any", "both", "automatic", "auto", "current", "default", "required", "optional", "used",
    "disabled", "enabled", "off", "on", "no", "yes", "one", "now", "today", "system", "random",
})  # fmt: skip
"""Bare words that tell what happens, and need not be the string that makes it happen."""
_LONGEST_DESCRIPTION = 4000


class DefaultClaim(Claim, frozen=True, kw_only=True):
    """The default of a parameter, an attribute or an option is what `words` spell."""

    role: Role = "parameter"
    name: str = ""
    entry: str = ""
    """The text in which it stands."""
    rest: str = ""
    """What is left of its sentence."""
    unit: str = ""
    is_marked: bool = False
    """It is set off as code, or stands where the style puts a default."""
    is_in_type: bool = False
    is_effective: bool = False
    """It says what happens when nothing is given, which need not be a value of the parameter."""
    is_in_passing: bool = False
    """It stands in a list item or a bracketed remark, and so may be something else's default."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        settled = set()
        for role, entry in described(text):
            whole = f"{entry.type.text} {entry.description.text}"
            if "efault" in whole or " used" in whole:
                for claim in () if entry.shared or entry.stars else cls._in_entry(entry):
                    settled.add(entry.name)
                    yield replace(claim, role=role, name=entry.name, entry=whole)
        for passage in () if "" in settled else (text.summary, *text.prose):
            if "efault" in passage.text and passage.section in ("", "note", "notes"):
                yield from (c for c in cls._naming(_present(passage)) if c.name not in settled)

    @classmethod
    def in_description(cls, description: Docstring) -> list[Self]:
        """Read a text that is about one value, and is no document of its own."""
        return list(cls.read(as_one_entry(parse_docstring(description))))

    def describe(self) -> str:
        return f"{named(self.name)}default: {self.words} {self.unit}".strip()

    @property
    def value(self) -> object:
        """The Python value that it spells, or `NOT_CONSTANT` for a name or other words."""
        return read_value(self.words)

    @property
    def is_scaled(self) -> bool:
        """Its unit is a multiple, such as GB, of one that the code may count in."""
        return self.unit.startswith(tuple("kKMG"))

    def agrees_with(self, actual: object) -> bool | None:
        """Compare it with a real default. None if the two cannot be compared."""
        value = self.value
        if not self.name and _PLACEHOLDER.search(self.words):
            return None
        if value is NOT_CONSTANT and isinstance(actual, str) and actual:
            return is_same_value(self.words, actual) or (False if self._is_text(actual) else None)
        if value is NOT_CONSTANT or (self.is_in_passing and type(value) is not type(actual)):
            return None
        # Escapes do not survive a docstring as they were written.
        return "\\" in self.words or is_same_value(value, actual, bool(self.unit))

    def goes_on_to(self, actual: object) -> bool:
        """Tell whether its sentence gives another value too: "0 for masks, and 1 otherwise"."""
        last = actual[-1] if isinstance(actual, list | tuple) and actual else actual
        is_second = self.reading == "prose" or self.rest.startswith(f" ({actual})")
        return is_second and has_word(self.rest, str(last))

    def quotes(self, text: str) -> bool:
        return any(f"{quote}{text}{quote}" in self.entry for quote in "'\"")

    def _is_text(self, actual: str) -> bool:
        """Tell whether words without quotation marks are a string, and not a name or an account."""
        words = self.words
        if self.quotes(words) or (self.is_marked and not any(map(str.isalnum, words))):
            return True
        if "/" in words and "/" in actual:
            return self.is_marked and " " not in words
        describes = words.lower() in _DESCRIBES and f"`{words}`" not in self.entry
        if describes or has_word(self.entry, actual):
            return False
        short, long = sorted((words.lower(), actual.lower()), key=len)
        letters = iter(long)
        is_shortened = all(letter in letters for letter in short)
        return all(map(_BARE_TEXT.fullmatch, (words, actual))) and not is_shortened

    @classmethod
    def _in_entry(cls, entry: NamedEntry) -> list[Self]:
        written, said = _present(entry.type), _present(_own_part(entry.description))
        stated = (cls._at(written, m, is_in_type=True) for m in _search(_LEADING, written))
        found = [*stated, *(cls._marked(written) if "{" in written.text else ())]
        found += [
            cls._at(said, match)
            for match in _search(_LEADING, said)
            if not _is_about_another(said, match, entry.name)
        ]
        may_tell_effect = " used" in said.text or "he default " in said.text
        for match in _IN_EFFECT.finditer(said.text) if may_tell_effect else ():
            is_own = match[0].startswith(("If not", "If omi")) or f" {entry.name} " in match[0]
            if claim := cls._at(said, match):
                found.append(replace(claim, reading="prose", is_effective=not is_own))
        claims = [*filter(None, found), *cls._marked(said)]
        return claims or [claim for claim in cls._naming(said) if claim.name == entry.name]

    @classmethod
    def _naming(cls, passage: Passage) -> Iterator[Self]:
        for match in _NAMING.finditer(passage.text) if "efault" in passage.text else ():
            if claim := cls._at(passage, match):
                name = match[1] or match[2] or match[3]
                yield replace(claim, reading="prose", name=name, entry=passage.text)

    @classmethod
    def _marked(cls, passage: Passage) -> Iterator[Self]:
        """Find the choices that "(default)" follows."""
        text = passage.text
        for mark in _search(_MARK, passage):
            before = _BEFORE_MARK.search(text, max(0, mark.start() - 120), mark.start())
            if not before or not _is_offered(passage, before.start()):
                continue
            words, at = before["value"], before.start("value")
            is_aside = words[0] == "(" and "," not in words and words != "()"
            is_bare = before[0] == words and words.lower() != "none"
            if not is_aside and not (is_bare and read_value(words) is NOT_CONSTANT):
                is_in_passing = _is_in_passing(passage, at) and words[0] not in "'\""
                is_limited = text[mark.end() :].startswith((" (if", " if ", " when ", " for "))
                yield cls(
                    line=passage.line_at(at),
                    words=words,
                    reading="prose" if is_in_passing or is_limited else "structured",
                    is_marked="`" in before[0],
                    is_in_passing=is_in_passing,
                )

    @classmethod
    def _at(cls, passage: Passage, match: re.Match[str], is_in_type: bool = False) -> Self | None:
        """Make a claim of a matched value, unless it is only the start of a phrase."""
        text, words, at, end = passage.text, match["value"], match.start("value"), match.end()
        is_number, is_literal = words[-1].isdigit(), read_value(words) is not NOT_CONSTANT
        unit = _UNIT.match(text, end) if is_number else None
        noun = _COUNTED.match(text, end) if is_number and not unit else None
        end = after.end() if (after := unit or noun) else end
        rest = text[end : end + 200].partition(". ")[0]
        goes_on, ends = _GOES_ON.match(rest), _ENDS.match(text, end)
        if not (goes_on or ends or (is_literal and not is_number and rest[:2].strip().isalpha())):
            return None
        if _IN_EXAMPLE.search(text, max(0, at - 100), at):
            return None
        is_marked = is_in_type or match[0].endswith("`")
        # In "the default shell", a bare word is no value.
        if not (is_marked or is_literal) and f" {text[:at]}".lower().endswith(" default "):
            return None
        is_in_passing = not is_in_type and _is_in_passing(passage, at)
        is_plain = ends and not (goes_on or noun or is_in_passing) and (is_literal or is_marked)
        return cls(
            line=passage.line_at(at),
            words=words,
            reading="structured" if is_plain else "prose",
            rest=rest,
            unit=unit[0].strip(" ([") if unit else "",
            is_marked=is_marked,
            is_in_type=is_in_type,
            is_in_passing=is_in_passing,
        )


def _search(pattern: re.Pattern[str], passage: Passage) -> Iterable[re.Match[str]]:
    """Skip to the word "default", for a slow pattern that has it within its first 20 letters."""
    at = passage.text.find("efault")
    return pattern.finditer(passage.text, max(0, at - 20)) if at >= 0 else ()


def _own_part(description: Passage) -> Passage:
    """Cut a description where it starts to list keys or fields, which have their own defaults."""
    for at in range(1, len(description.parts)):
        if _INNER_ENTRY.match(description.parts[at]):
            return replace(description, text=" ".join(description.parts[:at]))
    return description


def _present(passage: Passage) -> Passage:
    """Cut a passage where it starts to speak of the defaults of other releases."""
    text = passage.text[:_LONGEST_DESCRIPTION]
    for other in _OF_ANOTHER_TIME.finditer(text):
        is_directive = other[0][0] == "."
        start = other.start() if is_directive else text.rfind(". ", 0, other.start()) + 1
        if is_directive or "efault" in text[start:].partition(". ")[0]:
            return replace(passage, text=text[:start].rstrip())
    return replace(passage, text=text)


def _is_about_another(passage: Passage, match: re.Match[str], name: str) -> bool:
    """Tell whether a default in brackets belongs to the words before it, and not to the entry."""
    before = passage.text[: match.start()]
    if not before.endswith("("):
        return before.endswith(" which ") and _is_in_passing(passage, match.start())
    if other := _ANOTHER_BEFORE.search(before[-100:]):
        return (other[1] or other[2]) != name
    after = passage.text[match.end() :]
    return ". " in before and after[:2] == ") " and after[2:3].islower()


def _is_in_passing(passage: Passage, at: int) -> bool:
    place = passage.lines.index(passage.line_at(at))
    if place and _BULLET.match(passage.parts[place]):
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
