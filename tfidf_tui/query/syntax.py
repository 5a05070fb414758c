"""From the text of a query to its tree. Nothing here knows a document or a tokenizer."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, NoReturn, TypeVar

from tfidf_tui.display import one_line
from tfidf_tui.errors import UsageError

if TYPE_CHECKING:
    from lark import Lark, Token

LONGEST_QUERY = 10_000
DEEPEST_NESTING = 32
QUOTES = '"“”„«»'
# A backslash takes the special meaning from one of these characters.
ESCAPE = rf"\\[-+*?|()~\\{QUOTES}]"

_GRAMMAR = r"""
    sequence: either+
    ?either: both ("OR" both)*
    ?both: signed ("AND" signed)*
    ?signed: (NOT | SIGN) signed | words | PHRASE -> phrase | "(" sequence ")"
    words: WORD{repeat}

    NOT: "NOT"
    SIGN.2: /[-+](?=[^\s)+|-])/
    PHRASE: /[{quotes}]({escape}|[^{quotes}])*+[{quotes}](~[^\s()]*)?/
    WORD: /{part}(\s*\|\s*{part})*/
    %ignore /\s+/
"""
_PART = rf"({ESCAPE}|[^\s()|{QUOTES}])++"
# A question mark is no wildcard where it ends three plain words or a capitalised one, or follows a quote or a bracket.
_SENTENCE = rf"(?<![^\s{QUOTES}])(?:(?:(?!(?:AND|OR|NOT)\b)[\w'’,-]++\s*+){{3}}|[A-ZÀ-ÞА-Я][\w'’-]++)"
_QUESTION = re.compile(rf"({_SENTENCE}|\S[){QUOTES}])\?(?![^\s){QUOTES}])")
_LISTED_QUERY = re.compile(rf"(?:[{QUOTES}][^{QUOTES}]*[{QUOTES}]|\d,(?=\d{{3}}\b)|[^,])+")
_SHOWN = 20

Leaf = TypeVar("Leaf")


class Words(NamedTuple):
    """A word or a phrase as it was typed, without its quotes."""

    text: str
    is_quoted: bool = False
    # If this is given, the words may come in any order, with at most this many others among them.
    within: int | None = None


class Clauses(NamedTuple, Generic[Leaf]):
    """A document matches if it has all of `must` and none of `must_not`. Without `must`, it needs one of `should`."""

    must: "tuple[Leaf | Clauses[Leaf], ...]" = ()
    should: "tuple[Leaf | Clauses[Leaf], ...]" = ()
    must_not: "tuple[Leaf | Clauses[Leaf], ...]" = ()


class _Clause(NamedTuple):
    role: Literal["must", "should", "must_not"]
    node: Words | Clauses[Words]


def check_size(text: str) -> None:
    """Raise `UsageError` if a query is too long or too deeply nested."""
    if len(text) > LONGEST_QUERY:
        raise UsageError(f"the query has {len(text):,} characters, and the limit is {LONGEST_QUERY:,}")
    if max(accumulate((each == "(") - (each == ")") for each in text), default=0) > DEEPEST_NESTING:
        raise UsageError(f"the query has brackets more than {DEEPEST_NESTING} deep")


def parse(text: str, as_phrase: bool = False) -> Clauses[Words]:
    """Return a query's tree, or raise a `UsageError` that points at its fault.

    Bare words side by side are one phrase with `as_phrase`, and otherwise each is a clause.
    """
    from lark import UnexpectedCharacters, UnexpectedToken

    check_size(text)
    if not text.strip(QUOTES + " \t\r\n"):
        raise UsageError("the query is empty")
    try:
        tree: object = _parser(as_phrase).parse(_QUESTION.sub(r"\1 ", text))
    except _Fault as fault:
        _refuse(text, *fault.args)
    except UnexpectedCharacters as error:
        _refuse(
            text, error.pos_in_stream or 0, "is never closed" if error.char in QUOTES else "needs a word on each side"
        )
    except UnexpectedToken as error:
        at = error.token.start_pos or 0
        if error.token.type != "$END":
            _refuse(text, at, "is out of place", len(error.token))
        if "RPAR" in error.expected:
            _refuse(text, _last_open_bracket(text), "is never closed")
        _refuse(text, at, "needs something after it", len(text[at:].rstrip()))
    assert isinstance(tree, _Clause) and isinstance(tree.node, Clauses)
    return tree.node


def fault_in(text: str) -> str:
    """Return what is wrong with a query that is being typed, or "" if it is well formed or still empty."""
    try:
        if text.strip():
            parse(text)
    except UsageError as error:
        return str(error)
    return ""


def listed_queries(text: str) -> list[str]:
    """Return the queries of a list that has commas between them. A comma in quotes or in a number is no cut."""
    return list(filter(None, map(str.strip, _LISTED_QUERY.findall(text))))


def with_explicit_or(text: str) -> str:
    """Return a search with OR between its words if it is nothing but words, so that it is not taken for a phrase."""
    must, should, must_not = parse(text)
    words = [each.text for each in should if isinstance(each, Words)]
    return text if must or must_not or len(words) < len(should) else " OR ".join(words)


def _refuse(text: str, at: int, fault: str, size: int = 1) -> NoReturn:
    before, after = text[max(at - _SHOWN, 0) : at], text[at : at + _SHOWN]
    place = one_line(f"{'…' * (at > _SHOWN)}{before}▸{after}{'…' * (at + _SHOWN < len(text))}")
    raise UsageError(f"the “{text[at : at + size]}” at character {at + 1} of the query {fault}: {place}") from None


def _last_open_bracket(text: str) -> int:
    opened = []
    for token in _parser(False).lex(text):
        opened += [token.start_pos or 0] if token == "(" else []
        opened = opened[:-1] if token == ")" else opened
    return opened[-1]


@cache
def _parser(as_phrase: bool) -> "Lark":
    from lark import Lark

    grammar = _GRAMMAR.format(repeat="+" * as_phrase, quotes=QUOTES, escape=ESCAPE, part=_PART)
    return Lark(grammar, parser="lalr", lexer="basic", start="sequence", transformer=_TreeBuilder())


class _Fault(Exception):
    """The place of a fault that the grammar lets through, and what is wrong there."""


class _TreeBuilder:
    """The parser calls the method that is named like a rule, with what the rule matched."""

    def words(self, tokens: "Sequence[Token]") -> _Clause:
        for token in tokens:
            if tilde := re.search(r"(?<!\\)~\d+$", token):
                raise _Fault((token.start_pos or 0) + tilde.start(), 'must follow a quote, as in "owl mouse"~5')
        return _Clause("should", Words(" ".join(tokens)))

    def phrase(self, tokens: "Sequence[Token]") -> _Clause:
        (token,) = tokens
        end = max(map(token.rfind, QUOTES))
        if (near := token[end + 1 :]) and not re.fullmatch("~[0-9]{1,9}", near):
            raise _Fault((token.start_pos or 0) + end + 1, "needs a number after it")
        return _Clause("must", Words(token[1:end], True, int(near[1:]) if near else None))

    def signed(self, parts: "tuple[Token, _Clause]") -> _Clause:
        sign, clause = parts
        is_negative = (sign != "+") != (clause.role == "must_not")
        return _Clause("must_not" if is_negative else "must", clause.node)

    def both(self, clauses: Sequence[_Clause]) -> _Clause:
        must, should, must_not = _by_role(clauses)
        return _Clause("must", Clauses(must + should, (), must_not))

    def either(self, clauses: Sequence[_Clause]) -> _Clause:
        return _Clause("should", Clauses(should=tuple(_by_role([each]) for each in clauses)))

    def sequence(self, clauses: Sequence[_Clause]) -> _Clause:
        return _Clause("should", _by_role(clauses))


def _by_role(clauses: Sequence[_Clause]) -> Clauses[Words]:
    return Clauses(*(tuple(each.node for each in clauses if each.role == role) for role in Clauses._fields))
