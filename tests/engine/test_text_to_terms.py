"""Word rules, folding, stop words, stems and phrases, by example."""

import pytest
from engine_support import column, counts, of, working_of

from tfidf_tui.errors import UsageError
from tfidf_tui.settings.languages import LANGUAGES


def words(text, **options):
    return " ".join(filter(None, column(of(text, **options).tokens(), "term")))


@pytest.mark.parametrize(
    ("tokenizer", "expected"),
    {
        "words": "tom dog didn't pay 3.50 well known",
        "unicode": "tom's _dog_ didn't pay 3.50 well known",
        "alnum": "tom s dog didn t pay 3 50 well known",
        "whitespace": "tom's _dog_ didn't pay $3.50 — well-known!",
        "nopunct": "toms dog didnt pay 350 wellknown",
        "clitics": "tom 's dog did n't pay $ 3.50 — well - known !",
    }.items(),
)
def test_tokenizers(tokenizer, expected):
    assert words("Tom’s _dog_ didn't pay $3.50 — well-known!", tokenizer=tokenizer) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("english", "ﬁne ＷＩＤＥ co\xadoperate cafe\u0301 Acme™ İzmir", "fine wide cooperate café acme izmir"),
        ("french", "L’homme qu'il aime aujourd'hui", "homme il aime aujourd'hui"),
        ("italian", "dell'arte un'amica", "arte amica"),
        ("catalan", "l'aigua d'estiu", "aigua estiu"),
        ("turkish", "İstanbul'da ISIK", "istanbul ısık"),
        ("german", "Geht's Straße", "geht's straße"),
        ("chinese", "我们喜欢北京。", "我们 喜欢 北京"),
        ("japanese", "私は東京の学生です", "私 は 東京 の 学生 です"),
        ("thai", "ฉันรักภาษา", "ฉัน รัก ภาษา"),
        ("hindi", "हिन्दी भाषा सुंदर है।", "हिन्दी भाषा सुंदर है"),
        ("tamil", "தமிழ் மொழி", "தமிழ் மொழி"),
        ("arabic", "اللُّغَة العربية، جميلة", None),
        ("persian", "می\u200cخواهم بروم", "می\u200cخواهم بروم"),
    ],
)
def test_languages(language, text, expected):
    found = words(text, language=language)
    assert found == expected if expected else len(found.split()) == len(text.split())


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_the_stop_list_and_stemmer_that_it_declares(language):
    declared = LANGUAGES[language]
    for exists, option in ((declared.stop_list, {"stop_words": "builtin"}), (declared.stemmer, {"stem": "snowball"})):
        if exists:
            analysis = working_of(of("word", language=language, **option)).index.analysis
            assert analysis.stop_list or analysis.stemmer
        else:
            with pytest.raises(UsageError, match=language):
                of("word", language=language, **option)


def test_a_stop_entry_is_folded_but_never_split_or_shortened(tmp_path):
    path = tmp_path / "stop.txt"
    path.write_text("\ufeffWE’LL\r\n won't \r\n\r\nthe\r\n", encoding="utf-8")
    assert words("We'll well, THE won't won", stop_words=str(path), keep_case=True) == "well won"


def test_an_empty_stop_list_stops_nothing(tmp_path):
    (tmp_path / "stop.txt").touch()
    assert words("the end", stop_words=str(tmp_path / "stop.txt")) == "the end"


@pytest.mark.parametrize("path", ["missing.txt", "~no-such-user/stop.txt", "."])
def test_an_unreadable_stop_list_is_a_wrong_call(path):
    with pytest.raises(UsageError, match="cannot read the stop list"):
        of("word", stop_words=path)


def test_stop_words_go_before_stems_and_the_least_length_after():
    assert words("running runs ties s", stop="running", stem="porter", min_length=3) == "run"


def test_dropped_words_are_not_in_the_length():
    assert column(of("the cat of the house", stop_words="builtin").docs(), "tokens") == [2]


def test_the_two_stemmers():
    assert [words("generously skies", stem=stem) for stem in ("porter", "snowball")] == ["gener ski", "generous sky"]


def test_the_commonest_token_behind_a_stem():
    index = working_of(of("runs Running running run", stem="porter")).index
    stem = index.find(["run"])
    assert index.commonest_forms[stem].tolist() == ["running"]
    assert index.forms_behind(stem[0]) == ["run", "running", "runs"]


def test_a_phrase_may_hold_a_stop_word_but_crosses_no_full_stop():
    found = counts("Bank of England. Prices rose.", ngrams="2-3", stop_words="builtin")
    assert found == {"bank of england": 1, "prices rose": 1}


@pytest.mark.parametrize("gap", [" ", " \t ", "\n", " \r\n ", "-", "\xa0", "'s ", "_ _"], ids=repr)
def test_a_phrase_continues(gap):
    assert counts(f"red{gap}fox", ngrams=2) == {"red fox": 1}


@pytest.mark.parametrize("tokenizer", ["words", "alnum", "whitespace", "nopunct", "clitics"])
@pytest.mark.parametrize("gap", [", ", ". ", "\n\n", "\n \n", " - ", " — ", " (", ' "', "\u2029"], ids=repr)
def test_a_phrase_ends(gap, tokenizer):
    assert counts(f"red{gap}fox", ngrams="2-3", tokenizer=tokenizer) == {}


@pytest.mark.parametrize("preset", ["standard", "sklearn"])
def test_no_phrase_runs_into_the_next_document(preset):
    assert of("red", "", "fox", ngrams=2, preset=preset).terms().rows() == []


def test_phrases_are_made_of_stems_and_count_in_the_length():
    assert counts("red foxes red fox", ngrams="1-2", stem="porter") == {"red": 2, "fox": 2, "red fox": 2, "fox red": 1}
    assert column(of("red foxes red fox", ngrams="1-2").docs(), "tokens") == [7]


@pytest.mark.parametrize("tokenizer", ["words", "unicode", "clitics"])
def test_a_narrow_space_separates_words_but_not_digits(tokenizer):
    found = counts("«\u202fchat\u202f» chat\u202f! 10\u202f000\u202fkm chat\u202f2", tokenizer=tokenizer)
    assert {term: count for term, count in found.items() if term not in "«»!"} == {
        "chat": 3,
        "10 000": 1,
        "km": 1,
        "2": 1,
    }


@pytest.mark.parametrize("mark", "\u200e\u200f\u061c\u202a\u202c\u202e\u2066\u2069", ids=ascii)
def test_bidi_marks_are_no_part_of_a_word(mark):
    assert counts(f"plum{mark} {mark}plum pl{mark}um plum's{mark} _plum_{mark}") == {"plum": 5}
    assert counts(f"red {mark}fox", ngrams=2) == {"red fox": 1}
    assert counts("red fox", stop=[f"red{mark}"]) == {"fox": 1}


def test_tatweel_is_no_part_of_a_word():
    assert counts("كتاب كتـــاب ـــ") == {"كتاب": 2}
