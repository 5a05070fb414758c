"""The Python API, on text that is already in memory."""

import tantivy
from corpora import Corpora
from figures import RATIO_COLUMNS, heading, ratio, seconds, side_by_side, timed, within
from icu4py.breakers import WordBreaker
from sklearn.feature_extraction.text import TfidfVectorizer

from tfidf_tui import Collection


def index_with_tantivy(texts: list[str]) -> None:
    schema = tantivy.SchemaBuilder().add_text_field("text", index_option="freq").build()
    writer = tantivy.Index(schema).writer(heap_size=500_000_000, num_threads=2)
    for text in texts:
        writer.add_document(tantivy.Document(text=text))
    writer.commit()


def icu_words(text: str) -> list[str]:
    return [word for word in WordBreaker(text, "en") if word[0].isalnum()]


def counting(corpora: Corpora) -> None:
    heading("Text in memory to counts", *RATIO_COLUMNS)
    for name in [*corpora.english(), "kernel docs"]:
        texts = corpora.texts(name)
        ours, sklearn, theirs = side_by_side(
            timed(lambda texts=texts: Collection.from_texts(texts)),
            timed(lambda texts=texts: TfidfVectorizer().fit_transform(texts)),
            timed(lambda texts=texts: index_with_tantivy(texts)),
            runs=9,
        )
        is_english = name in corpora.english()
        label = name if is_english else f"{name} with their Chinese, which the peers do not segment"
        ratio(label, ours, "`TfidfVectorizer`", sklearn, *((7, 15) if is_english else (None,)))
        ratio(label, ours, "tantivy, 2 threads", theirs, *((1, 2) if is_english else (None,)))
    for name in ("Russian", "Chinese"):
        texts = corpora.texts(name)
        ours, sklearn = side_by_side(
            timed(lambda texts=texts: Collection.from_texts(texts)),
            timed(lambda texts=texts: TfidfVectorizer(tokenizer=icu_words, token_pattern=None).fit_transform(texts)),
        )
        ratio(name, ours, "`TfidfVectorizer`, ICU words", sklearn, 2, 5)


def reanalysing(corpora: Corpora) -> None:
    import Stemmer

    heading("Another analysis of 40 MB", *RATIO_COLUMNS)
    texts, words, stems = corpora.texts("dictionary"), TfidfVectorizer().build_analyzer(), Stemmer.Stemmer("porter")
    collection = Collection.from_texts(texts)

    def switch(**options: str) -> float:
        taken = seconds(lambda: (collection.configure(**options), collection.terms("#1000").rows()))
        collection.undo()
        return taken

    for name, options, peer in (
        ("Switch stemming on", {"stem": "porter"}, {"analyzer": lambda text: stems.stemWords(words(text))}),
        ("Switch stop words on", {"stop_words": "builtin"}, {"stop_words": "english"}),
    ):
        ours, theirs = side_by_side(
            lambda options=options: switch(**options),
            timed(lambda peer=peer: TfidfVectorizer(**peer).fit_transform(texts)),
            runs=3,
        )
        ratio(name, ours, "scikit-learn again", theirs, 15, 30)
    ours, theirs = side_by_side(
        timed(lambda: Collection.from_texts(texts, ngrams="1-2")),
        timed(lambda: TfidfVectorizer(ngram_range=(1, 2)).fit_transform(texts)),
        runs=1,
    )
    ratio("Words and pairs, from the text", ours, "`ngram_range=(1, 2)`", theirs, 4)


def reports(corpora: Corpora) -> None:
    heading("API calls on 126,000 documents, each after a tick", "Call", "Time", "Limit")
    collection = Collection.open(table := corpora.table())
    name = f"{table}#1000"
    for call, work in {
        "terms": lambda: collection.terms(name).rows(),
        "vocab": lambda: collection.vocab().rows(),
        "compare": lambda: collection.compare("year<1950").rows(),
        "groups": lambda: collection.groups("year:10").rows(),
        "similar": lambda: collection.similar(name).rows(),
        "context": lambda: collection.context("water").rows(),
        "collocates": lambda: collection.collocates("who").rows(),
        "search": lambda: collection.search("salt water").rows(),
        "sparse_matrix": collection.sparse_matrix,
    }.items():

        def after_a_tick(work=work) -> float:
            collection.remove(f"{table}#7")
            taken = seconds(work)
            collection.undo()
            return taken

        within(f"`{call}`", *side_by_side(after_a_tick))
