"""What would move if documents left or joined."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from tfidf_tui.arguments import as_texts
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.reading.walk import root
from tfidf_tui.reports.request import Parameter, Request, RowLimit, Selectors

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.session.session import Session
    from tfidf_tui.working.working_set import WorkingSet


class ChangesRequest(Request):
    """How ranks move when documents leave or join. The set stays as it is."""

    command = "changes"
    columns = "document term rank_before rank_after df_before df_after tfidf_before tfidf_after"

    remove: Annotated[Selectors, Parameter("Documents to take out of the set.", "names", "SELECTOR")] = ()
    add: Annotated[Selectors, Parameter("A file or folder to add to it.", "names", "PATH")] = ()
    n: RowLimit = 10

    def calculate(self, working: "WorkingSet", with_added: "WorkingSet | None" = None) -> "LazyTable":
        from tfidf_tui.calculations.changes import changes
        from tfidf_tui.corpus.selectors import select_any

        after = with_added or working
        after = after.of(after.ticked & ~select_any(after.fields, as_texts("remove", self.remove)))
        before = after.corpus.mask_of(after.corpus.same_documents(working.corpus, working.documents))
        if not (before & after.ticked).any():
            raise NothingToReport("no document would be left to report on")
        return changes(after.of(before), after, self.n)

    def run_in(self, session: "Session") -> "LazyTable":
        """Files can be added only in a session, which knows how to read them."""
        from tfidf_tui.session.guard import source_paths

        if not self.remove and not self.add:
            raise UsageError("say what changes: --remove SELECTOR or --add PATH")
        working, trial = self.working_set_of(session), session.copy()
        if self.add:
            trial.prepare_add([root(path) for path in as_texts("add", self.add)])()
        known = set(session.corpus.skipped)
        skipped = [f"skipped {each.name}: {each.cause}" for each in trial.corpus.skipped if each not in known]
        table = self.with_names(self.calculate(working, trial.working)).noting(*skipped)
        return replace(table, sources=tuple(source_paths(trial)))
