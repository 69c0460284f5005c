"""Whether a text says that a parameter has an effect, or that it has none."""

import re
from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.entries import described, named
from suite_static.analyzer.claims.sentences import first_sentence, own_sentences, sentences
from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.docstrings.parsed import ParsedText, Passage

# "Whether to sort.", "The rate to add."
_EFFECT = re.compile(
    r"\b(?:whether|if (?:true|false|set|given)|how (?:many|much|long|often|far)|used (?:to|for|as)"
    r"|controls|determines|(?:maximum|minimum) number"
    r"|to (?:use|add|apply|include|exclude|keep|skip|wait|return|write|send|set))\b",
    re.IGNORECASE,
)
# "**options: Passed on to `dump`."
_HANDED_ON = re.compile(r"\b(?:pass(?:ed)?|forward(?:ed)?|sent|given|handed|supplied)\b", re.I)
# "Cuts it to `size`", "to *size*"
_MARKED_NAME = re.compile(r"(?<![\w`*:])(?::param(?:ref)?:)?(?:`{1,2}|\*{1,2}|C\{)(\w{1,80})[`*}]")
# "Not used.", "Has no effect.", "Kept for compatibility.", "Ignored."
_NO_EFFECT = re.compile(
    r"\b(?:(?:not|n't|never|no longer) (?:\w+ ){0,2}?(?:used?|need(?:ed)?|implemented|supported"
    r"|appli\w+|relevant|functional|handled|honou?red|respected|considered|taken into account)"
    r"|(?:no|any) (?:\w+ )?(?:effect|impact|influence)|deprecat\w+"
    r"|does(?: nothing|(?: not|n't) (?:do anything|matter))|no-?op|unused|obsolete|irrelevant"
    r"|meaningless|unimplemented|todo|not yet|hard.?(?:set|coded)|future (?:use|extension)"
    r"|only \S+ is (?:supported|allowed|accepted)"
    r"|(?:for|to (?:keep|maintain|preserve|ensure|match|satisfy|conform))\b.{0,40}?"
    r"(?:compat\w*|consisten\w*|conform\w*|\b(?:signature|interface|convention|API))"
    r"|(?P<of_anything>ignored|discarded|removed|reserved|placeholder|dummy|legacy|unsupported))\b",
    re.IGNORECASE,
)
# What stands before "ignored" in "This option is currently ignored", and not in "Gaps are ignored".
_ITSELF = re.compile(
    r"\W*(?:(?:note|warning|now|it|this|these|that|the|is|are|has|have|been|will|be|does"
    r"|but|and|of|kept|present|included|provided|accepted|retained|exists|just"
    r"|param\w*|arg\w*|keyword|option|value|flag|input|field|an?|optional|\w+ly|here)\W+)*",
    re.IGNORECASE,
)
# "Ignored if `x` is empty" promises an effect in the other case.
_CONDITION = re.compile(
    r"\b(?:if|when|unless|otherwise)\b(?! (?:given|passed|provided|set)\b)", re.I
)
# "All other arguments are ignored."
_THE_REST = re.compile(r"\b(?:arguments?|parameters?|options?|keywords?|args|kwargs)\b", re.I)
# "Deprecated: use `save`.", "Called when a row arrives."
_RETIRED = re.compile(
    r"\b(?:deprecated|stub|no-?op)\b|^(?:this (?:\w+ )?is )?(?:called|handle)", re.I
)
_CLAUSE_END = re.compile(r"[,;:(]| - ")


class UseClaim(Claim, frozen=True, kw_only=True):
    """A parameter makes a difference."""

    name: str
    said: str
    """Its entry's description, or the sentence that names it."""
    is_in_summary: bool

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        seen = {entry.name for entry in text.parameters}
        for role, entry in described(text):
            said = entry.description.text
            if role == "parameter" and said and not said.lower().startswith("see "):
                seen.add(entry.name)
                is_in_summary = f"`{entry.name}`" in text.summary.text
                yield cls(line=entry.line, name=entry.name, said=said, is_in_summary=is_in_summary)
        for sentence in own_sentences(text):
            for match in _MARKED_NAME.finditer(sentence.written):
                if (name := match[1]) not in seen:
                    seen.add(name)
                    yield cls(
                        line=sentence.line_of(match[0]),
                        reading="prose",
                        name=name,
                        said=sentence.text,
                        is_in_summary=sentence.passage == text.summary,
                    )

    @property
    def states_effect(self) -> bool:
        """The words say what is done with it, and not only what it is."""
        return self.is_in_summary or bool(_EFFECT.search(self.said))

    @property
    def is_handed_on(self) -> bool:
        return self.reading == "structured" and bool(_HANDED_ON.search(self.said))

    def describe(self) -> str:
        return f"`{self.name}` makes a difference"


class DisclaimerClaim(Claim, frozen=True, kw_only=True):
    """Something has no effect, or is kept only for compatibility."""

    name: str
    """That of the entry in which it stands. Empty elsewhere."""
    sentence: str
    is_general: bool = False
    """It may hold for every parameter."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for entry in text.parameters or text.unheaded:
            yield from cls._in(entry.type, entry.name)
            yield from cls._in(entry.description, entry.name)
        for passage in (text.summary, *text.prose):
            yield from cls._in(passage, "")
        if _RETIRED.search(summary := first_sentence(text.summary)):
            yield cls(line=text.summary.line, name="", sentence=summary, is_general=True)

    @classmethod
    def _in(cls, passage: Passage, name: str) -> Iterator[Self]:
        for sentence in sentences(passage):
            line, text = sentence.line, sentence.text
            if passage.section == "deprecated":
                yield cls(line=line, name=name, sentence=text)
            for match in _NO_EFFECT.finditer(text):
                subject = _CLAUSE_END.split(text[: match.start()])[-1][-200:]
                if name and _says_nothing_against(match, subject):
                    continue
                is_general = not name and bool(_THE_REST.search(subject))
                yield cls(line=line, name=name, sentence=text, is_general=is_general)

    def describe(self) -> str:
        return f'{named(self.name)}may be without effect: "{self.sentence}"'

    def covers(self, name: str) -> bool:
        is_named = self.name == name if self.name else has_word(self.sentence, name)
        return is_named or self.is_general


def _says_nothing_against(match: re.Match[str], subject: str) -> bool:
    """Tell whether words in an entry only describe the effect: "Gaps are ignored"."""
    if match[0].lower().endswith(("ignored", "effect")) and _CONDITION.search(match.string):
        return True
    is_itself = _ITSELF.fullmatch(subject) or subject.endswith((" it is ", " it will be "))
    return bool(match["of_anything"]) and not is_itself and not _THE_REST.search(subject)
