"""Every option, declared once. The command line, the settings screen and the workspace file all read this."""

import codecs
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import partial
from numbers import Real
from typing import Any, Literal, NamedTuple

from tfidf_tui.arguments import as_flag, as_texts, refuse
from tfidf_tui.display import listed
from tfidf_tui.errors import UsageError
from tfidf_tui.paths import expand_home
from tfidf_tui.settings.formulas import IDF, LOG, NORM, TF
from tfidf_tui.settings.languages import LANGUAGES
from tfidf_tui.settings.presets import PRESETS
from tfidf_tui.settings.smart import smart_formulas

Stage = Literal["preset", "terms", "weights", "reading", "fields"]
Kind = Literal["choice", "text", "list", "flag"]

TOKENIZER_NAMES = ("words", "unicode", "alnum", "whitespace", "nopunct", "clitics")
FORMULA_OPTIONS = ("tf", "idf", "log", "norm", "smart")
BM25_OPTIONS = ("k1", "b")
READ_AS = (
    *("auto", "text", "mail", "html", "xml", "markdown", "latex", "pdf", "docx", "doc", "odt", "rtf", "epub"),
    *("pptx", "ppt", "odp", "csv", "tsv", "json", "jsonl", "xlsx", "xlsb", "xls", "ods", "parquet", "ris", "bibtex"),
    *("eml", "mbox", "msg", "srt", "vtt", "ipynb", "zip", "tar", "gz", "bz2", "xz"),
)
LONGEST_PHRASE = 4
# In `--stop-words`, this name stands for the language's own stop list rather than for a file.
BUILTIN = "builtin"


class Option(NamedTuple):
    """The declaration of one option. `stage` is the step of the work that it affects."""

    name: str
    stage: Stage
    kind: Kind
    help: str
    choices: tuple[str, ...]
    metavar: str
    check: Callable[[str], object]
    default: Any

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def parse(self, given: object) -> Any:
        """Return the value as `Settings` holds it. Raise `UsageError` if it is not allowed."""
        try:
            return self._parse(given)
        except (ValueError, LookupError, OverflowError, re.error) as error:
            raise UsageError(f"{self.flag} {given}: {error}") from None

    def _parse(self, given: object) -> Any:
        if given is None:
            return self.default
        if self.kind == "flag":
            return as_flag(self.flag, given)
        if self.kind == "list":
            return tuple(dict.fromkeys(as_texts(self.flag, given)))
        if self.kind == "choice":
            if str(given).lower() not in self.choices:
                raise ValueError(f"should be one of {', '.join(self.choices)}")
            return str(given).lower()
        if isinstance(given, re.Pattern):
            flags = "".join(letter for letter in "aimsx" if given.flags & re.RegexFlag[letter.upper()])
            given = f"(?{flags}){given.pattern}" if flags else given.pattern
        if isinstance(given, list | tuple) and self.check is phrase_lengths:
            given = "-".join(map(str, given))
        if not isinstance(given, str | Real) or isinstance(given, bool):
            refuse(self.flag, given, "text or a number")
        if given == "":
            return self.default
        self.check(str(given))
        return str(given)


def _option(
    default: Any,
    stage: Stage,
    kind: Kind,
    help: str,
    choices: Iterable[str] = (),
    metavar: str = "",
    check: Callable[[str], object] = str,
) -> Any:
    return field(default=default, metadata={"option": (stage, kind, help, tuple(choices), metavar, check)})


def _whole_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ValueError("should be a whole number")
    return int(text)


def phrase_lengths(text: str) -> range:
    """Return the phrase lengths that an `--ngrams` value such as "1-2" asks for."""
    found = re.fullmatch(r"(\d)(?:\s*[-–,]\s*(\d))?", text.strip())
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= LONGEST_PHRASE:
        raise ValueError(f"should be N or N-M, from 1 to {LONGEST_PHRASE}")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def df_limit(text: str, documents: int = 1) -> float:
    """Return the number of documents meant by a count (`2`), or by a share (`0.9`, `90%`) of `documents`."""
    if re.fullmatch("[0-9]{1,12}", text):
        return int(text)
    try:
        share = float(text.replace(",", ".").removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = math.nan
    if not 0 <= share <= 1:
        raise ValueError("should be a count such as 2, or a share from 0.0 to 1.0")
    return round(share * documents, 6)  # 0.29 × 100 must not fall short of 29


def constant(text: str, most: float = 1000) -> float:
    """Return the value of one of BM25's constants, which may be written with a decimal comma."""
    if not re.fullmatch("[0-9]*[.,]?[0-9]+", text) or (value := float(text.replace(",", "."))) > most:
        raise ValueError(f"should be a number from 0 to {most:g}")
    return value


def _token_pattern(text: str) -> None:
    if re.compile(text).groups > 1:
        raise ValueError("the pattern may have one capturing group at most")


def _name_pattern(text: str) -> None:
    if not re.compile(text).groupindex:
        raise ValueError(r"the pattern needs a named group, such as (?P<year>\d{4})")


def _encoding(text: str) -> None:
    codecs.lookup(text)
    "".encode(text)  # refuses codecs that are not for text


def delimiter_character(text: str) -> str:
    named = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
    character = named.get(text.lower(), text)
    if len(character) != 1 or character in '"\r\n':
        raise ValueError("should be one character, or tab")
    return character


def _split(text: str) -> None:
    kind, _, detail = text.partition(":")
    if kind == "regex" and detail:
        re.compile(detail)
    elif text not in ("chapter", "page", "paragraph", "line", "speaker") and not re.fullmatch(
        "words:[1-9][0-9]{0,8}", text
    ):
        raise ValueError("should be chapter, page, paragraph, line, speaker, words:N or regex:PATTERN")


@dataclass(frozen=True)
class Settings:
    """The options in force. To get other settings, call `changed`, which checks the values."""

    preset: str = _option("standard", "preset", "choice", "A named set of the options below.", PRESETS)

    tokenizer: str = _option("words", "terms", "choice", "How text is split into tokens.", TOKENIZER_NAMES)
    token_pattern: str = _option(
        "", "terms", "text", "A token is a match of this, as in scikit-learn.", (), "REGEX", _token_pattern
    )
    keep_case: bool = _option(False, "terms", "flag", "Keep capitals apart from small letters.")
    whole_text: bool = _option(
        False, "terms", "flag", "Also count asides: quoted mail, signatures, menus, running heads and links."
    )
    language: str = _option(
        "english",
        "terms",
        "choice",
        "Chooses the word rule, casing, stop list and stemmer.",
        LANGUAGES,
        "NAME",
    )
    stop_words: tuple[str, ...] = _option(
        (),
        "terms",
        "list",
        "Words to leave out: builtin, a file with one a line, or none.",
        (),
        "builtin|FILE",
    )
    stop: tuple[str, ...] = _option((), "terms", "list", "One more word to leave out.", (), "WORD")
    stem: str = _option("none", "terms", "choice", "Count words by their stems.", ("none", "porter", "snowball"))
    min_length: str = _option("1", "terms", "text", "Leave out terms shorter than this.", (), "N", _whole_number)
    ngrams: str = _option(
        "1",
        "terms",
        "text",
        "Words in a term, up to 4: 1-2 gives words and pairs.",
        (),
        "N[-M]",
        phrase_lengths,
    )

    tf: str = _option("relative", "weights", "choice", "How a count becomes TF.", TF)
    idf: str = _option("plain", "weights", "choice", "How N and df become IDF.", IDF)
    log: str = _option("10", "weights", "choice", "The base of every logarithm.", LOG)
    norm: str = _option("none", "weights", "choice", "Scale each document's weights to length 1.", NORM)
    smart: str = _option(
        "", "weights", "text", "Set TF, IDF and norm by SMART code, such as lnc.ltc.", (), "CODE", smart_formulas
    )
    k1: str = _option("1.2", "weights", "text", "BM25: how long repeats of a term keep adding.", (), "NUMBER", constant)
    b: str = _option(
        "0.75", "weights", "text", "BM25: how much length counts, from 0 to 1.", (), "NUMBER", partial(constant, most=1)
    )
    min_df: str = _option(
        "",
        "weights",
        "text",
        "Leave out terms in fewer documents: a count (2) or a share (0.1).",
        (),
        "N",
        df_limit,
    )
    max_df: str = _option(
        "",
        "weights",
        "text",
        "Leave out terms in more documents: a count (50) or a share (0.9).",
        (),
        "N",
        df_limit,
    )
    drop_shared: bool = _option(False, "weights", "flag", "Leave out terms that every document has.")
    count_empty: bool = _option(True, "weights", "flag", "Count documents without terms in N.")

    split: str = _option(
        "",
        "reading",
        "text",
        "Cut documents up: chapter, page, paragraph, line, speaker, words:N or regex:PATTERN.",
        (),
        "HOW",
        _split,
    )
    read_as: str = _option("auto", "reading", "choice", "The format of every file.", READ_AS, "FORMAT")
    text_column: tuple[str, ...] = _option(
        (),
        "reading",
        "list",
        "The column of a table that holds the text; guessed if not given.",
        (),
        "COLUMN",
    )
    name_column: str = _option("", "reading", "text", "The column that names a table's rows.", (), "COLUMN")
    header: bool | None = _option(None, "reading", "flag", "Whether tables have a header; guessed if not given.")
    delimiter: str = _option(
        "", "reading", "text", "What separates cells; guessed if not given.", (), "CHAR", delimiter_character
    )
    encoding: str = _option(
        "", "reading", "text", "The encoding of text files; detected if not given.", (), "NAME", _encoding
    )

    name_pattern: str = _option(
        "",
        "fields",
        "text",
        "Makes fields of the named groups that match in a name.",
        (),
        "REGEX",
        _name_pattern,
    )
    date_order: str = _option(
        "auto",
        "fields",
        "choice",
        "Whether 01/02/2024 has the day or the month first.",
        ("auto", "dmy", "mdy"),
    )

    def changed(self, **given: object) -> "Settings":
        """Return these settings with some options replaced.

        A preset is applied first, so the other options override it.
        """
        if unknown := given.keys() - OPTIONS.keys():
            raise UsageError(f"unknown option: {', '.join(sorted(unknown))}")
        values = {name: OPTIONS[name].parse(value) for name, value in given.items()}
        if "tokenizer" in values:
            values.setdefault("token_pattern", "")
        if "stop_words" in values:
            values["stop_words"] = tuple(source for source in values["stop_words"] if source != "none")
        if values.get("smart"):
            for name, formula in smart_formulas(values["smart"])[0].items():
                if values.setdefault(name, formula) != formula:
                    raise UsageError(f"--smart {values['smart']} means --{name} {formula}, not {values[name]}")
        elif values.keys() & {"tf", "idf", "norm"}:
            values["smart"] = ""
        if "preset" in values:
            values = _preset_values(values["preset"]) | values
        return replace(self, **values)

    @property
    def stop_files(self) -> list[str]:
        return [os.path.abspath(expand_home(each)) for each in self.stop_words if each != BUILTIN]

    def with_paths(self, changed: Callable[[str], str]) -> "Settings":
        """Return these settings with the path of each stop list changed."""
        return replace(self, stop_words=tuple(each if each == BUILTIN else changed(each) for each in self.stop_words))

    def of_stage(self, stage: Stage) -> dict[str, Any]:
        """Return the values of the options that belong to one stage, by name."""
        return {name: getattr(self, name) for name, option in OPTIONS.items() if option.stage == stage}

    def value_in_words(self, name: str) -> str:
        value = getattr(self, name)
        if OPTIONS[name].kind == "flag":
            return "guess" if value is None else "on" if value else "off"
        return (listed(value) if isinstance(value, tuple) else value) or "none"

    def in_words(self, name: str) -> str:
        return f"{name.replace('_', ' ')} {self.value_in_words(name)}"

    def overrides(self) -> dict[str, Any]:
        """Return the options whose values differ from the preset's, by name."""
        plain = Settings().changed(preset=self.preset)
        different = {name for name in OPTIONS if getattr(self, name) != getattr(plain, name)}
        if "tokenizer" in different and self.token_pattern:
            different.add("token_pattern")  # naming a tokenizer would clear it
        return {name: getattr(self, name) for name in OPTIONS if name in different}


OPTIONS: Mapping[str, Option] = {
    each.name: Option._make((each.name, *each.metadata["option"], each.default)) for each in fields(Settings)
}

# These describe the user's documents rather than a way of weighing them, so a preset leaves them alone.
_KEPT_BY_PRESETS = ("language", "stop")


def _preset_values(preset: str) -> dict[str, Any]:
    defaults = {
        name: option.default
        for name, option in OPTIONS.items()
        if option.stage in ("terms", "weights") and name not in _KEPT_BY_PRESETS
    }
    return defaults | PRESETS[preset].values
