"""The reports. Each is a request, from which its command, its API method and its view's state all come."""

from tfidf_tui.reports import (
    changes,
    cluster,
    collocates,
    compare,
    context,
    docs,
    explain,
    matrix,
    request,
    search,
    similar,
    terms,
    tokens,
    trend,
    vocab,
)

# These become the commands, in this order.
REQUESTS: list[type[request.Request]] = [
    terms.TermsRequest,
    terms.GroupsRequest,
    docs.DocsRequest,
    tokens.TokensRequest,
    vocab.VocabRequest,
    matrix.MatrixRequest,
    changes.ChangesRequest,
    compare.CompareRequest,
    trend.TrendRequest,
    similar.SimilarRequest,
    similar.SimilarityMatrixRequest,
    cluster.ClusterRequest,
    cluster.MergesRequest,
    explain.ExplainRequest,
    context.ContextRequest,
    collocates.CollocatesRequest,
    search.SearchRequest,
    search.ScoreRequest,
]
