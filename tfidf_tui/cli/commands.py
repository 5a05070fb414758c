"""The commands that print a table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from tfidf_tui.cli.parameters import NAME
from tfidf_tui.cli.running import printing
from tfidf_tui.errors import UsageError
from tfidf_tui.settings import choices

if TYPE_CHECKING:
    from tfidf_tui.api import Collection, Matrix, Table


def _choice(flag: str, among: Sequence[str], help: str) -> Callable[[Any], Any]:
    kind = click.Choice(among, case_sensitive=False)
    return click.option(flag, type=kind, default=among[0], show_default=True, help=help)


def _group_by(required: bool) -> Callable[[Any], Any]:
    help = "FIELD, FIELD:10 for bins, or FIELD:year, :month or :decade."
    return click.option("--group-by", metavar="FIELD", required=required, help=help)


_doc = click.option("--doc", type=NAME, metavar="NAME", help="Only this document.")
_reverse = click.option("--reverse", is_flag=True, help="Sort the other way.")
_filter = click.option("--filter", "text", metavar="TEXT", default="", help="Only the terms that contain this.")
_name_filter = click.option("--filter", "text", metavar="TEXT", default="", help="Only the names that contain this.")


@printing
@_doc
@_choice("--sort", choices.TERM_SORTS, "The column to sort by.")
@_reverse
@_filter
@_group_by(required=False)
@click.option("--group", metavar="NAME", help="Only this group.")
def terms(
    collection: Collection,
    doc: str | None,
    sort: str,
    reverse: bool,
    text: str,
    group_by: str | None,
    group: str | None,
    n: int,
) -> Table:
    """Each document's or group's terms, with their weights."""
    if group_by and doc:
        raise UsageError("--doc and --group-by do not go together")
    if group_by:
        return collection.groups(group_by, n, sort, reverse, text, group)
    if group is not None:
        raise UsageError("--group needs --group-by")
    return collection.terms(doc, n, sort, reverse, text)


@printing
@click.option("--skipped-first", is_flag=True, help="List the skipped files before the documents.")
@_name_filter
def docs(collection: Collection, skipped_first: bool, text: str) -> Table:
    """Every document and skipped file, and how it was read."""
    return collection.docs(skipped_first, text)


@printing
@_doc
def tokens(collection: Collection, doc: str | None) -> Table:
    """The text as analysed, token by token."""
    return collection.tokens(doc)


@printing
@_choice("--sort", choices.VOCAB_SORTS, "The column to sort by.")
@_reverse
@_filter
def vocab(collection: Collection, sort: str, reverse: bool, text: str, n: int) -> Table:
    """The terms of the whole set, with df and IDF."""
    return collection.vocab(n, sort, reverse, text)


@printing
@_choice("--value", choices.MATRIX_VALUES, "What the cells hold.")
@_filter
def matrix(collection: Collection, value: str, text: str, n: int, sparse: bool) -> Table | Matrix:
    """Documents by the -n heaviest terms.

    With -o FILE.npz or FILE.mtx it is sparse, with its labels in FILE.labels.json.
    """
    return collection.sparse_matrix(value, n, text) if sparse else collection.matrix(n, value, text)


@printing
@click.option("--remove", multiple=True, type=NAME, metavar="SELECTOR", help="Documents to take out of the set.")
@click.option("--add", multiple=True, type=click.Path(readable=False), help="A file or folder to add to it.")
def changes(collection: Collection, remove: Sequence[str], add: Sequence[str], n: int) -> Table:
    """How ranks move when documents leave or join."""
    return collection.changes(remove, add, n)


@printing
@click.option("-a", multiple=True, type=NAME, metavar="SELECTOR", help="Side A.")
@click.option("-b", multiple=True, type=NAME, metavar="SELECTOR", help="Side B; by default the rest of the set.")
@_choice("--sort", choices.COMPARE_SORTS, "The column to sort by.")
@_reverse
@_choice("--show", choices.COMPARE_SUBSETS, "All terms, those only in A or only in B, or the shared ones.")
@_filter
def compare(
    collection: Collection, a: Sequence[str], b: Sequence[str], sort: str, show: str, text: str, reverse: bool, n: int
) -> Table:
    """The terms most typical of side A and of side B."""
    return collection.compare(a, b, n, sort, show, text, reverse)


@printing
@click.argument("term")
@_group_by(required=True)
def trend(collection: Collection, term: str, group_by: str) -> Table:
    """One term across groups."""
    return collection.trend(term, group_by)


@printing
@_doc
@click.option("--matrix", "whole", is_flag=True, help="The cosine of every pair.")
@click.option("--cluster-order", is_flag=True, help="With --matrix, put similar documents side by side.")
@_name_filter
def similar(collection: Collection, doc: str | None, whole: bool, cluster_order: bool, text: str, n: int) -> Table:
    """Each document's nearest neighbours, by cosine."""
    if whole and (doc or text):
        raise UsageError(f"{'--doc' if doc else '--filter'} and --matrix do not go together")
    return collection.similarity_matrix(cluster_order) if whole else collection.similar(doc, n, text)


@printing
@click.option("-k", type=click.IntRange(min=1), default=2, show_default=True, metavar="K", help="How many clusters.")
@_choice("--linkage", choices.LINKAGES, "How far apart two clusters are.")
@click.option("--merges", is_flag=True, help="Every merge; as a table, the dendrogram.")
def cluster(collection: Collection, k: int, linkage: str, merges: bool) -> Table:
    """Clusters of similar documents."""
    return collection.merges(k, linkage) if merges else collection.cluster(k, linkage)


@printing
@click.argument("term")
@_doc
def explain(collection: Collection, term: str, doc: str | None) -> Table:
    """One weight's arithmetic, under every preset."""
    return collection.explain(term, doc)


@printing
@click.argument("term")
@_doc
@_choice("--sort", choices.CONTEXT_SORTS, "By position, or by the word to the left or right.")
@_reverse
def context(collection: Collection, term: str, doc: str | None, sort: str, reverse: bool, n: int) -> Table:
    """A term's occurrences, as written."""
    return collection.context(term, doc, n, sort, reverse)


@printing
@click.argument("query")
def search(collection: Collection, query: str, n: int) -> Table:
    """Documents ranked by BM25. Quotes require a phrase."""
    return collection.search(query, n)


COMMANDS = [
    terms,
    docs,
    tokens,
    vocab,
    matrix,
    changes,
    compare,
    trend,
    similar,
    cluster,
    explain,
    context,
    search,
]
