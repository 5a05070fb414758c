"""What all reports share: a frozen request that holds their options, checks them, and runs on a working set.

The command line imports every report to parse its arguments. So that `--help` and the reading of files need not
wait for NumPy, a report imports its calculations inside its methods.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import MISSING, fields, replace
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self, get_type_hints

from tfidf_tui.arguments import as_flag, as_text, as_texts, as_whole_number
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.frozen import Frozen
from tfidf_tui.paths import PathLike
from tfidf_tui.query.syntax import check_size
from tfidf_tui.settings.options import BM25_OPTIONS, Settings

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.calculations.matrix import Matrix
    from tfidf_tui.session.session import Session
    from tfidf_tui.working.working_set import WorkingSet


class Parameter(NamedTuple):
    """How a field of a request is checked, and how the command line offers it. It goes into the field's `Annotated`."""

    help: str
    # A subject comes before the paths, without a flag. A name is text that the shell completes like a path.
    kind: Literal["text", "subject", "name", "names", "number", "flag"] = "text"
    metavar: str = ""
    choices: tuple[str, ...] = ()
    least: int = 0
    # By default the flag is made from the field's name.
    flag: str = ""
    # These two are taken from the field.
    name: str = ""
    default: Any = MISSING

    def checked(self, value: object) -> object:
        if value is None and self.default is None:
            return None
        if self.kind == "number":
            return as_whole_number(self.name, value, self.least)
        if self.choices and as_text(self.name, value) not in self.choices:
            raise UsageError(f"{self.name} should be one of {', '.join(self.choices)}, not {value}")
        if self.kind == "subject":
            check_size(as_text(self.name, value))
        return {"names": as_texts, "flag": as_flag}.get(self.kind, as_text)(self.name, value)


_ROWS = "Rows for each document or group, or in all; 0 for every row. 10 by default, and 0 with -o FILE."
_GROUP_BY = "FIELD, FIELD:10 for bins, or FIELD:year, :month or :decade."

# The options that several reports have.
Selectors = PathLike | Sequence[PathLike]
RowLimit = Annotated[int, Parameter(_ROWS, "number", "K")]
Doc = Annotated[PathLike | None, Parameter("Only this document.", "name", "NAME")]
Term = Annotated[str, Parameter("A word or phrase.", "subject")]
TypedQuery = Annotated[str, Parameter("A query.", "subject", "QUERY")]
Window = Annotated[int, Parameter("How many words on either side are near.", "number", "N", least=1)]
GroupBy = Annotated[str, Parameter(_GROUP_BY, metavar="FIELD", flag="--group-by")]
Reverse = Annotated[bool, Parameter("Sort the other way.", "flag")]
TermFilter = Annotated[str, Parameter("Only the terms that contain this.", metavar="TEXT")]
NameFilter = Annotated[str, Parameter("Only the names that contain this.", metavar="TEXT")]


def sort_among(*columns: str) -> Parameter:
    return Parameter("The column to sort by.", choices=columns)


class Request(Frozen):
    """A report with its options, which are the fields of a subclass. The subclass's docstring is the help."""

    # Several requests may share a command. Each but the first is chosen by giving the option named in `chosen_by`.
    command: ClassVar[str]
    chosen_by: ClassVar[str] = ""
    # The printed columns. If they end in "…", the calculation adds more and so names them all itself.
    columns: ClassVar[str]
    # The settings that cannot change the result. A command that is given one says so.
    unaffected_by: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        for name, parameter in self.parameters().items():
            object.__setattr__(self, name, parameter.checked(getattr(self, name)))

    @classmethod
    @cache
    def parameters(cls) -> dict[str, Parameter]:
        hints, parameters = get_type_hints(cls, include_extras=True), {}
        for field in fields(cls):
            declared = hints[field.name].__metadata__[0]
            flag = declared.flag or ("-" if len(field.name) == 1 else "--") + field.name.replace("_", "-")
            parameters[field.name] = declared._replace(name=field.name, flag=flag, default=field.default)
        return parameters

    def calculate(self, working: WorkingSet) -> LazyTable:
        """Work out the table. It may have more columns than are printed."""
        raise NotImplementedError

    def run(self, working: WorkingSet) -> LazyTable:
        return self.with_names(self.calculate(working))

    def with_names(self, table: LazyTable) -> LazyTable:
        return table if self.columns.endswith("…") else replace(table, names=self.columns.split())

    def run_in(self, session: Session) -> LazyTable:
        return self.run(self.working_set_of(session))

    def working_set_of(self, session: Session) -> WorkingSet:
        """Return the session's set, unless it is empty and no single document is asked about."""
        if not len(session.corpus):
            raise NothingToReport("nothing to report on: no document could be read")
        if not session.working.size and getattr(self, "doc", None) is None:
            where = " and ".join(session.admission.where)
            raise NothingToReport(f"no document is in the set with --where {where}" if where else "the set is empty")
        return session.working

    def unused_settings(self, settings: Settings) -> tuple[str, ...]:
        uses_bm25 = settings.tf == "bm25" and "tf" not in self.unaffected_by
        return self.unaffected_by + (() if uses_bm25 else BM25_OPTIONS)

    def uses_fields(self) -> bool:
        """Return whether an option is given that may name a field: a selector, or a grouping."""
        selecting = (each for each in self.parameters().values() if each.metavar in ("SELECTOR", "FIELD", "NAME"))
        return any(getattr(self, each.name) for each in selecting)

    def spelled_out(self, working: WorkingSet) -> Self:
        """Return a request that gives the same table without the session's named sets."""
        return self

    def keep_in(self, session: Session) -> None:
        """Put into the session whatever of these options a workspace holds."""


class SparseRequest(Request):
    """A report that can also be written as a sparse matrix."""

    def sparse(self, working: WorkingSet) -> Matrix:
        raise NotImplementedError
