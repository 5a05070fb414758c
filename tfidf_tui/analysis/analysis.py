"""Everything that decides which terms a text has, resolved from the settings."""

from dataclasses import dataclass
from pathlib import Path

from tfidf_tui.analysis.folding import Folding
from tfidf_tui.errors import UsageError
from tfidf_tui.paths import expand_home
from tfidf_tui.reading.causes import Unreadable
from tfidf_tui.reading.decoding import decode
from tfidf_tui.settings.languages import LANGUAGES
from tfidf_tui.settings.options import BUILTIN, Settings, phrase_lengths
from tfidf_tui.tokenizing.scanner import Scanner, pattern_scanner, splitter_scanner
from tfidf_tui.tokenizing.tokenizers import TOKENIZERS


@dataclass(frozen=True)
class Analysis:
    """The rules for finding tokens, folding them, and making words and phrases of them."""

    scanner: Scanner
    folding: Folding
    stop_list: frozenset[str]
    stemmer: str | None
    min_length: int
    phrase_lengths: range
    # Whether asides are counted like the author's words.
    whole_text: bool

    @classmethod
    def of(cls, settings: Settings) -> "Analysis":
        if settings.token_pattern:
            scanner = pattern_scanner(settings.token_pattern, not settings.keep_case)
            folding = Folding(None, LANGUAGES[settings.language], settings.keep_case)
        else:
            tokenizer = TOKENIZERS[settings.tokenizer]
            scanner = splitter_scanner(tokenizer.splitter)
            folding = Folding(tokenizer, LANGUAGES[settings.language], settings.keep_case)
        lines = [line for source in settings.stop_words for line in _stop_list_lines(source, settings.language)]
        stop_list = frozenset(folding.caseless(line.strip()) for line in (*lines, *settings.stop)) - {""}
        min_length, lengths = max(int(settings.min_length), 1), phrase_lengths(settings.ngrams)
        return cls(scanner, folding, stop_list, _stemmer(settings), min_length, lengths, settings.whole_text)


def _stemmer(settings: Settings) -> str | None:
    if settings.stem != "snowball":
        return None if settings.stem == "none" else settings.stem
    if stemmer := LANGUAGES[settings.language].stemmer:
        return stemmer
    raise UsageError(f"there is no Snowball stemmer for {settings.language}")


def _stop_list_lines(source: str, language: str) -> list[str]:
    """Return the lines of a stop list. `source` is a file's path, or `BUILTIN` for the language's own list."""
    if source == BUILTIN:
        import stopwords

        if name := LANGUAGES[language].stop_list:
            return list(stopwords.get_stopwords(name))
        raise UsageError(f"there is no built-in stop list for {language}: give a file to --stop-words")
    try:
        return decode(Path(expand_home(source)).read_bytes())[0].splitlines()
    except OSError as error:
        raise UsageError(f"cannot read the stop list {source}: {error.strerror}") from None
    except (Unreadable, UnicodeError) as error:
        raise UsageError(f"cannot read the stop list {source}: {error}") from None
