"""SMART notation, which names a document's weights and then a query's by three letters each, as in `lnc.ltc`."""

_LETTERS = {
    "tf": {"n": "count", "l": "log", "a": "augmented", "b": "binary", "L": "log-mean"},
    "idf": {"n": "none", "t": "plain", "p": "prob"},
    "norm": {"n": "none", "c": "l2"},
}


def smart_formulas(code: str) -> tuple[dict[str, str], dict[str, str]]:
    """Return the `tf`, `idf` and `norm` of the documents and of the query. Three letters alone serve for both."""
    sides = [_formulas(side) for side in code.strip().split(".", 1)]
    return sides[0], sides[-1]


def ranking_name(code: str, rank: str | None) -> str:
    """Return "BM25", "cosine" or the SMART code, which applies unless `rank` names another ranking."""
    return (rank or code or "bm25").replace("bm25", "BM25")


def _formulas(letters: str) -> dict[str, str]:
    formulas = {name: known.get(letter, "") for (name, known), letter in zip(_LETTERS.items(), letters, strict=False)}
    if len(letters) != len(_LETTERS) or not all(formulas.values()):
        allowed = "; ".join(f"{name} {', '.join(known)}" for name, known in _LETTERS.items())
        raise ValueError(f"should be like lnc.ltc, with three letters on each side: {allowed}")
    return formulas
