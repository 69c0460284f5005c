"""What a name that is no parameter may mean: a real one, or something else."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from suite_static.analyzer.claims.entry_types import MAPPING
from suite_static.analyzer.claims.parameters import ParameterClaim
from suite_static.analyzer.claims.words import has_word, resembles
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import DECORATED, FOR_OTHER_CODE, LOOSE_PROSE
from suite_static.analyzer.doubts.parameters import OPEN_SIGNATURE, TAKEN_BY_STARS
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.declarations import Declaration, annotated_values
from suite_static.analyzer.semantics.decorators import mentioned_names, wrapping_of
from suite_static.analyzer.semantics.interfaces import is_made_elsewhere
from suite_static.analyzer.semantics.keywords import (
    is_descriptor,
    is_for_class,
    is_for_method,
    is_name_for_options,
    is_name_for_rest,
    is_taken_inside,
    is_unpacked,
    keyword_uses,
    means_other_code,
)
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Class, strings_in
from suite_static.analyzer.semantics.signatures import Signature, namesakes
from suite_static.analyzer.semantics.types import can_agree

_FEW = 2


@dataclass(frozen=True)
class Listing:
    """The parameters that a text names, beside the real ones."""

    subject: Subject
    signature: Signature
    claims: list[ParameterClaim]
    strays: list[ParameterClaim]
    """The claims that name no parameter."""
    spare: list[Declaration]
    """The parameters that no claim names."""

    def meant_by(self, claim: ParameterClaim) -> Declaration | None:
        """Find the spare parameter that has a like name, or else stands in the entry's place."""
        alike = [parameter for parameter in self.spare if resembles(claim.name, parameter.name)]
        if claim.place == "sentence":
            unnamed = [p for p in self.spare if not has_word(claim.description, p.name)]
            is_only = len(unnamed) == 1 and claim.shares_word_with(unnamed[0].name)
            return next((p for p in unnamed if is_only or alike == [p]), None)
        if alike or claim.stars:
            return alike[0] if len(alike) == 1 and not claim.stars else None
        written = [other.name for other in self.claims]
        real = [parameter.name for parameter in self.signature.parameters]
        place = self.claims.index(claim)
        for _, start, end, first, last in SequenceMatcher(None, written, real, False).get_opcodes():
            # After the last entry, any number of parameters may go undocumented.
            is_even = end - start == last - first or (end == len(written) and end - start == 1)
            if start <= place < end and is_even and first < last:
                return next((p for p in self.spare if p.name == real[first + place - start]), None)
        return None

    def doubts(self, claim: ParameterClaim, meant: Declaration | None) -> Iterator[Doubt]:
        """Say how a caller could still pass the name, or what else the entry may be for."""
        for find in (self._of_the_text, self._of_stars, self._of_the_function, self._of_the_class):
            yield from find(claim, meant)

    def _of_the_text(self, claim: ParameterClaim, meant: Declaration | None) -> Iterator[Doubt]:
        function = self.signature.function
        is_sure = meant and (len(self.spare) == 1 or resembles(claim.name, meant.name))
        if claim.place == "sentence":
            is_other = not function or means_other_code(self.subject.program, function, claim.name)
        elif claim.place == "unheaded":
            # A list with no heading is one of parameters if at least half of it names them.
            is_other = len(self.strays) * 2 > len(self.claims)
        else:
            is_other = claim.may_be_other and not is_sure
        # `Status` may be a heading, but not where `status` has no entry.
        if is_other or (claim.may_be_other and not (meant and claim.name == meant.name.title())):
            yield FOR_OTHER_CODE if is_other else LOOSE_PROSE

    def _of_stars(self, claim: ParameterClaim, meant: Declaration | None) -> Iterator[Doubt]:
        name, function = claim.name, self.signature.function
        rest, keywords = self.signature.starred("args"), self.signature.starred("kwargs")
        if claim.stars or is_name_for_rest(name):
            # It may also stand for many options, or for what implementations of a stub add.
            is_for_many = len(self.spare) > _FEW or (
                function and function.owner and is_stub(function)
            )
            if rest or keywords or (claim.stars and is_for_many):
                yield TAKEN_BY_STARS
            return
        if rest and claim.place != "keywords":
            yield OPEN_SIGNATURE if meant else TAKEN_BY_STARS
        if keywords and function:
            kinds = {use.kind for use in keyword_uses(self.subject.program, function, name)}
            is_for_them = has_word(claim.description.lower(), "keyword")
            if "taken" in kinds or is_for_them or resembles(name, keywords.name):
                yield TAKEN_BY_STARS
            elif kinds != {"refused"}:
                is_misnamed = meant and claim.place != "keywords" and self._is_for(claim, meant)
                yield OPEN_SIGNATURE if is_misnamed else TAKEN_BY_STARS

    def _is_for(self, claim: ParameterClaim, meant: Declaration) -> bool:
        """Tell whether an entry misspells a parameter, or fills the only gap in the list."""
        # In the last place, an entry may as well be for the first of the keywords.
        is_last = meant.name == self.signature.parameters[-2].name
        is_only = len(self.strays) == len(self.spare) == 1
        return claim.is_misspelling_of(meant.name) or (is_only and not is_last)

    def _of_the_function(self, claim: ParameterClaim, meant: Declaration | None) -> Iterator[Doubt]:
        program, function, name = self.subject.program, self.signature.function, claim.name
        # `retry_options` may be a key of `options`, and is no other name for it.
        is_alike = meant and resembles(name, meant.name) and not name.endswith(f"_{meant.name}")
        if (not is_alike and self._may_be_key()) or (
            function
            and (is_unpacked(function, name) or (not meant and name in strings_in(function)))
        ):
            yield FOR_OTHER_CODE
        if function and not wrapping_of(program, function).keeps_arguments:
            is_known = not meant or name in mentioned_names(program, function)
            yield DECORATED if is_known else OPEN_SIGNATURE
        if function and (
            any(p.name == name for other in namesakes(function) for p in other.parameters)
            or (not meant and is_taken_inside(function, name))
            or (not meant and claim.may_be_of_result and self.strays == self.claims)
        ):
            yield FOR_OTHER_CODE
        section = [other for other in self.claims if other.place == claim.place]
        is_apart = claim.place in ("other", "keywords") and all(c in self.strays for c in section)
        if is_apart and not meant and not self.signature.starred("kwargs"):
            # It may list the keys of a mapping, or what a callback is given.
            yield FOR_OTHER_CODE if section[1:] else LOOSE_PROSE

    def _of_the_class(self, claim: ParameterClaim, meant: Declaration | None) -> Iterator[Doubt]:
        program, cls, name = self.subject.program, self.subject.author, claim.name
        if not isinstance(cls, Class):
            return
        is_own, is_alike = self.subject.from_class, meant and resembles(name, meant.name)
        if is_descriptor(program, cls) or (not is_alike and is_for_method(program, cls, name)):
            yield FOR_OTHER_CODE
        elif not (is_alike and is_own):
            # Where the class writes no parameters, one such entry shows what the list is of.
            names = (
                [name] if is_own and self.signature.parameters else [c.name for c in self.strays]
            )
            is_other = name.endswith("_") or any(is_for_class(program, cls, n) for n in names)
            if is_other or (is_own and not meant and is_made_elsewhere(program, cls)):
                yield OPEN_SIGNATURE if is_alike or (meant and is_own) else FOR_OTHER_CODE

    def _may_be_key(self) -> bool:
        """Tell whether the entries may spell out an undocumented mapping of options."""
        program, author = self.subject.program, self.subject.author
        return len(self.claims) > len(self.signature.parameters) and any(
            can_agree(program, author, MAPPING, annotated_values(program, bag))
            for bag in self.spare
            if is_name_for_options(bag.name)
        )
