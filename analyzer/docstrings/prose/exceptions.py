"""Read which exceptions a docstring promises, and the gist of each one's condition."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.docstrings.claims import Claims
from suite_static.analyzer.docstrings.markup import plain
from suite_static.analyzer.docstrings.prose.sentences import Sentence, own_sentences, sentences
from suite_static.analyzer.docstrings.prose.words import has_word, stems

_NAME = r"(?P<name>(?:\w{1,40}\.){0,5}[A-Z]\w{0,60}(?:Error|Exception)|StopIteration)"
_NAMED = rf"(?:an? |the )?{_NAME}(?: (?:exception|error))?"
_CONDITION = r"(?:(?:If|When) (?P<before>[^;:]{3,200}?),? (?:then )?|Otherwise,? )"
_WE = r"(?:(?:[Tt]his|[Tt]he) (?:function|method)|[Tt]his|[Ii]t|[Ww]e) (?:will |also )?"
_AFTER = r"(?:,? (?P<after>(?:if|when|unless|on|for|in case|otherwise)\b.*)|$)"
_RAISES = r"(?:[Rr]aise|[Tt]hrow)s?"
_SENTENCES = (
    re.compile(rf"(?:{_WE}|Will )?{_RAISES} {_NAMED}{_AFTER}"),
    re.compile(rf"{_CONDITION}(?:{_WE}|(?<=, )|(?<=then )){_RAISES} {_NAMED}{_AFTER}"),
    re.compile(rf"{_CONDITION}?(?:An? )?{_NAMED} (?:is|will be) (?:raised|thrown){_AFTER}"),
    re.compile(
        r"(?:Return|Get|Check|Remove|Validate)s? "
        r"(?P<before>(?:(?! that | which )[^.;:]){3,200}?)"
        rf"(?:[,;] (?:or |and )?| or | and )(?:raises?|raising) {_NAMED}{_AFTER}"
    ),
)
_LONGEST = 1000
_NEXT_CASE = re.compile(r"[,;] or |,? or (?=if |when |the )|[.;] (?=[A-Z])| [-*] (?=[Ii]f )")
_QUALIFIERS = re.compile(r"\b(?:[a-z_]\w{0,40}\.){2,8}(?=\w)")
_FUNCTION_WORDS = stems(
    "a an the if when is are was were be been being not no nor of to in on at by for from with and "
    "or that this it its as any some all one does do did has have had can cannot could will would "
    "must should may there than then which given provided passed specified supplied set raise "
    "error exception self cls got s t n r d f value argument parameter input isinstance len format "
    "invalid valid bad wrong incorrect unsupported supported occurs fails either but use isn doesn"
)
_SITUATIONS = {
    "<negative>": r"negative|(?:less than|below) (?:0|zero)|positive|[<>]=? ?0(?![.\d])",
    "<zero>": r"\b(?:is|are|by|equals?) (?:0|zero)\b",
    "<empty>": r"\bempty\b|\bblank\b|\bno (?:items|elements)|there are no\b",
    "<none>": r"\b(?:is|are|be) none\b|\bneither\b|missing"
    r"|\bnot (?:been )?(?:set|given|provided|specif)",
    "<absent>": r"not (?:be )?(?:found|exist|present|installed|in\b|one of|regist|known|recogni)"
    r"|n't (?:exist|be found)|missing|unknown|unrecogni|no such|absent|non-?exist|must be one of",
    "<class>": r"(?:\bnot|n't|must be) (?:an?|of) (?:\w+ )?"
    r"(?:type|instance|int|str|list|dict|number|tuple|float|bool|callable|iterable|sequence)"
    r"|(?:wrong|invalid|unsupported|incorrect|unexpected) type|\btype (?:is not|isn't)",
    "<bounds>": r"out of (?:range|bounds)|outside|exceeds?|too (?:large|long|big|small|short)"
    r"|(?:greater|larger|less|more|smaller|fewer) than|between|at (?:least|most) \d|[<>]=? ?\w",
}
_SITUATION_WORDS = stems(
    "negative positive zero empty none found exist present missing unknown such absent outside "
    "exceed too greater larger less more smaller fewer between least most out range bounds"
)


class ExceptionClaim(Struct, frozen=True):
    name: str
    """Dotted as written."""
    line: int
    condition: str
    """When it is said to be raised, without markup."""
    is_in_entry: bool = False
    """It stands in a parameter's entry, and may tell what that option brings about later."""

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    def __str__(self) -> str:
        return f"raises {self.name}" + (f": {self.condition}" if self.condition else "")


def exception_claims(claims: Claims) -> list[ExceptionClaim]:
    """List the entries of the Raises section, and the sentences that promise other classes."""
    found = [
        ExceptionClaim(entry.name, entry.line, plain(entry.description.text[:_LONGEST]))
        for entry in claims.raises
    ]
    listed = {claim.short_name for claim in found}
    if "ais" in claims.text or "hrow" in claims.text:
        in_entries = (s for entry in claims.parameters for s in sentences(entry.description))
        said = [claim for s in own_sentences(claims) for claim in _promised(s, False)]
        said += [claim for s in in_entries for claim in _promised(s, True)]
        found += [claim for claim in said if claim.short_name not in listed]
    return [claim for claim in found if not claim.name.endswith("Warning")]


def _promised(sentence: Sentence, is_in_entry: bool) -> Iterator[ExceptionClaim]:
    if "ais" in sentence.text or "hrow" in sentence.text:
        for match in filter(None, (pattern.match(sentence.text) for pattern in _SENTENCES)):
            condition = " ".join(filter(None, (match.groupdict().get("before"), match["after"])))
            line = sentence.line_of(match["name"].rpartition(".")[2])
            yield ExceptionClaim(match["name"], line, condition, is_in_entry)
            return


def cases_of(claim: ExceptionClaim) -> list[ExceptionClaim]:
    """Split "if A, or if B" into a claim for each case, since one line answers only one."""
    parts = _NEXT_CASE.split(claim.condition)
    cases = [replace(claim, condition=part) for part in parts if len(gist(part)) > 1]
    return cases if len(parts) > 1 else []


def is_mentioned(claims: Claims, name: str) -> bool:
    """Tell whether the text names something outside its examples."""
    return any(has_word(passage.text, name) for passage in (claims.summary, *claims.details()))


def is_given_as_result(claims: Claims, name: str) -> bool:
    """Tell whether the text names something where it tells what is returned."""
    results = (part.text for entry in claims.returns for part in (entry.type, entry.description))
    described = (s for entry in claims.parameters for s in sentences(entry.description))
    texts = (sentence.text for sentence in (*own_sentences(claims), *described))
    telling = (text for text in texts if re.search(r"[Rr]eturn|\bor\b", text))
    return any(has_word(text, name) for text in (*results, *telling))


def gist(text: str) -> set[str]:
    """Reduce a condition or an error message to its telling words and situations: "<empty>"."""
    text = _QUALIFIERS.sub("", text[:_LONGEST])
    named = {mark for mark, pattern in _SITUATIONS.items() if re.search(pattern, text, re.I)}
    return named | (telling_words(text) - _SITUATION_WORDS if named else telling_words(text))


def telling_words(text: str) -> set[str]:
    return stems(text) - _FUNCTION_WORDS
