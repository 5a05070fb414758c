import json

import pytest
from parts_support import asides, own_texts
from reading_support import part_of, parts_of, texts, words


def cues(*payloads, mark=".", pause=0):
    timing = "00:00:{:02}" + mark + "000 --> 00:00:{:02}" + mark + "000"
    return "".join(
        f"{n + 1}\n{timing.format(n * (1 + pause), n * (1 + pause) + 1)}\n{payload}\n\n"
        for n, payload in enumerate(payloads)
    )


SRT = cues("<i>An owl</i>\n{\\an8}sat.", "It &amp; I flew.", mark=",")


@pytest.mark.parametrize(
    "data",
    [
        SRT,
        SRT.replace("\n", "\r\n").encode("utf-16"),
        SRT.replace("\n\n", "\n"),
        SRT.replace(",000", ".000"),
        "Made by a fan\n\n" + SRT,
        SRT.replace("2\n", "2\n00:00:0x,000 --> 00:00\nlost\n\n3\n"),
        "WEBVTT\n\nNOTE not spoken\n\n" + SRT.replace(",000", ".000").replace("2\n", "NOTE nor this\n\ncue-b\n"),
    ],
)
def test_subtitles_give_the_spoken_words(data):
    assert texts(part_of("a.srt", data)) == ["An owl\nsat.\nIt & I flew."]


@pytest.mark.parametrize(
    "payloads",
    [
        [" \nan<00:00:00.400><c> owl</c>", "an owl\n ", "an owl\nsat still", "sat still", "sat still\ntoday"],
        ["an", "an owl", "an owl\nsat still", "sat still today"],
    ],
)
def test_rolling_captions_count_once(payloads):
    assert own_texts(part_of("a.vtt", "WEBVTT\n\n" + cues(*payloads))) == ["an owl sat still today"]


def test_a_line_that_is_said_twice_counts_twice():
    assert own_texts(part_of("a.vtt", cues("No.", "No."))) == ["No. No."]
    assert own_texts(part_of("a.vtt", cues("No.", "No. Never.", pause=1))) == ["No. No. Never."]


@pytest.mark.parametrize("form", ["<v {}>{}</v>", "<v.loud {}>{}", "{}: {}"])
def test_voices_and_sounds_are_asides(form):
    turns = [("Ann Roe", "An owl"), ("Ann Roe", "sat. [Music]"), ("Bo", "Where?")]
    data = "WEBVTT\n\n" + cues(*(form.format(*turn) for turn in turns))
    assert own_texts(part_of("a.vtt", data)) == ["An owl sat. Where?"]
    part = part_of("a.vtt", data, split="speaker")
    assert (own_texts(part), part.fields["speaker"]) == (["An owl sat.", "Where?"], ["Ann Roe", "Bo"])


def test_a_notebook_gives_prose_and_code():
    cells = [
        {"cell_type": "markdown", "source": ["# Ot", "ters\n", "[weir](https://example.org) ![](data:image/png,AB)"]},
        {"cell_type": "code", "source": "plot(eels)", "outputs": [{"text": ["printed"]}]},
        {"cell_type": "code", "source": 7},
        None,
    ]
    assert words("a.ipynb", json.dumps({"cells": cells})) == ["Otters", "weir", "plot", "eels"]
    old = {"worksheets": [{"cells": [{"cell_type": "code", "input": ["plot(eels)"]}]}]}
    assert words("a.ipynb", json.dumps(old)) == ["plot", "eels"]


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        (r"\section[short]{Otters}The \emph{weir} caf\'e Stra\ss e", "Otters The weir café Straße"),
        ("an % redo\nowl 5\\% of o%\n  tters", "an owl 5 of otters"),
        (r"an~\cite{k} owl \parencite[p.~3]{k} \citeauthor*{k} sat\label{a} \autoref{b}", "an owl sat"),
        (r"an $x^2 \alpha$ owl \[ y \] \begin{align*} z \end{align*} sat \(w\)", "an owl sat"),
        ("it cost $5\n\nan owl $x$ sat", "it cost 5 an owl sat"),
        (r"an \url{http://a.org/%20b} \href{http://a.org/%20}{owl} \verb|sat%|", "an owl sat"),
        ("an \\begin{lstlisting}\n$ { %\n\\end{lstlisting} owl", "an owl"),
        (r"\begin{figure}[ht]\includegraphics[width=3cm]{pic}\caption{An owl}\end{figure}", "An owl"),
        (r"\begin{tabular}{ll}an&\multicolumn{1}{c}{owl}\\sat\end{tabular}", "an owl sat"),
        (r"owl\footnote{sat}\begin{itemize}[nosep]\item[an]eel\item swam\end{itemize}", "owl sat an eel swam"),
        (r"\unknown{an}{owl} \textcolor{red}{sat} {\bf still} \texttt{there}", "an owl sat still there"),
        (r"\newcommand{\bird}{heron}\def\fish{eel}\def\b#1{x}a \bird{} an \fish\ too", "a heron an eel too"),
        (r"owl \begin{thebibliography}{9}\bibitem{k} Roe\end{thebibliography}", "owl"),
        (r"\begin{unknown}{an}{owl}sat\end{unknown}", "an owl sat"),
        (r"an } owl \end{what} {sat \emph", "an owl sat"),
    ],
)
def test_latex_gives_prose(source, prose):
    assert words("a.tex", source) == prose.split()


def test_of_a_preamble_only_the_title_is_prose():
    preamble = r"\documentclass{book}\unknown{setting}\newcommand{\bird}{Herons}\title{On \bird}\author{Roe}"
    source = preamble + r"\begin{document}\maketitle\chapter{Eels}swim\chapter{Owls}sit\end{document}scraps"
    part = part_of("a.tex", source, split="chapter")
    assert (own_texts(part), part.fields["chapter"]) == (["On Herons", "Eels swim", "Owls sit"], ["", "1", "2"])


RIS = (
    "TY  - JOUR\nTI  - Otters\nAU  - Roe, J.\nAU  - Doe, K.\nAB  - They came\nto the weir.\nAD  - Wexmoor\n"
    "PY  - 2020\nZZ  - odd\nER  - \n\nTY  - BOOK\nT1  - Eels\nN2  - They swim.\nY1  - 2021/03/04/\nER  - \n"
)


@pytest.mark.parametrize(
    "data",
    [
        RIS,
        "\ufeff" + RIS.replace("\n", "\r\n"),
        "Provider: a library\n\n" + RIS,
        RIS.replace("  - ", " - "),
        RIS.replace("AB  - ", "AB\u00a0 –\u00a0"),
        RIS.replace("ER  - \n", ""),
        RIS.replace("TY  - BOOK\n", ""),
    ],
)
def test_ris_gives_a_document_for_each_record(data):
    part = part_of("a.ris", data)
    assert texts(part) == ["Otters\n\nThey came to the weir.", "Eels\n\nThey swim."]
    assert (part.fields["year"], part.fields["authors"][0], part.doubts) == (["2020", "2021"], "Roe, J.; Doe, K.", ())


BIB = r"""@string{w = "Waters"}
@Article{k, Title={The {O}tters}, journal=w, year=2020,
  Abstract={Some 5% of the caf\'{e}s \& inns
     cost $5.}}
@book{k, title="Eels", title="Eels", date={2021-03-04}, author={M{\"u}ller, A.}, annote={long notes on the book}}
"""


def test_bibtex_gives_a_document_for_each_entry():
    part = part_of("a.bib", BIB)
    assert texts(part) == ["The Otters\n\nSome 5% of the cafés & inns cost 5.", "Eels"]
    expected = {"year": ["2020", "2021"], "journal": ["Waters", ""], "author": ["", "Müller, A."], "key": ["k", "k"]}
    assert expected.items() <= part.fields.items()
    assert not asides(part)


def test_a_damaged_entry_costs_only_itself():
    good, bad = parts_of("a.bib", "@article{cut, title={Never closed\n\n" + BIB)
    assert (len(texts(good)), bad.member, "damaged" in str(bad.skipped)) == (2, "/line 1", True)


def test_a_bibtex_field_with_a_familiar_name_does_not_replace_the_abstract():
    part = part_of("a.bib", "@misc{k, title={Eels}, abstract={They swim.}, review={MR12}, description={From a list}}")
    assert texts(part) == ["Eels\n\nThey swim."]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.srt", "no subtitles"), ("a.ris", "no RIS"), ("a.bib", "no BibTeX"), ("a.ipynb", "not a notebook")],
)
def test_a_file_of_another_kind_names_the_cause(name, cause):
    assert cause in str(part_of(name, "an owl sat").skipped)


SCIENCE = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Reed, A
   Holt, B
TI Otters of the
   weir
AB We saw an eel.
CR Vole V, 1990, RIVERS
   Wren W, 1991, REEDS
PY 2020
DI 10.1/a
ER

PT J
TI Herons
PY 2021
ER

EF
"""
PUBMED = """
PMID- 1
DP  - 2020 Jan 10
TI  - Otters of the
      weir
AB  - We saw an eel.
FAU - Reed, A
AD  - The Mill,
      Wexmoor
FAU - Holt, B
AID - S01 [pii]
AID - 10.1/a [doi]

PMID- 2
DP  - 2021
TI  - Herons
"""


@pytest.mark.parametrize(("name", "export"), [("a.ciw", SCIENCE), ("a.nbib", PUBMED), ("a.ris", PUBMED)])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n\n"])
def test_tagged_exports(name, export, line_end):
    part = part_of(name, export.replace("\n", line_end))
    assert own_texts(part) == ["Otters of the weir We saw an eel.", "Herons"]
    assert [part.fields[field] for field in ("year", "authors", "doi")] == [
        ["2020", "2021"],
        ["Reed, A; Holt, B", ""],
        ["10.1/a", ""],
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\parindent=0pt An o\kern-.1em{}wl \vskip 2.5ex sat", "An owl sat"),
        (r"\def\TeX{T\kern-.1em E X}Set in \TeX\ and \LaTeX{}.", "Set in TeX and LaTeX."),
        (r"\Abstract{Owls sit.}\begin{document}They do.\end{document}", "Owls sit. They do."),
        (r"An \picture[width=6, height=4]{owl} \begin{rawhtml}<p>x</p>\end{rawhtml}", "An owl"),
    ],
)
def test_typesetting_is_not_prose(source, expected):
    assert own_texts(part_of("a.tex", source)) == [expected]


def test_formulas_in_a_notebook_are_asides():
    prose = r"Let $\alpha$ be $5 or $6. $$\frac{a}{b}$$ \begin{align}\beta\end{align} See $HOME/$USER."
    cells = [{"cell_type": "markdown", "source": prose}, {"cell_type": "code", "source": "a = '$b$'"}]
    part = part_of("a.ipynb", json.dumps({"cells": cells}))
    assert own_texts(part) == ["Let be $5 or $6. See $HOME/$USER. a = '$b$'"]


def test_a_tag_that_markdown_only_names_stays_whole():
    assert texts(part_of("a.md", "Use <style> here.")) == ["Use <style> here."]
