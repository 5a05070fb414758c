"""From LaTeX source to prose, for documents and for the fields of BibTeX. pylatexenc parses the commands."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from tfidf_tui.reading.prose.marks import CHAPTER_START

# The arguments of commands, as pylatexenc writes them: `*` is a star, `[` is optional and `{` is required.
_COMMANDS_WITHOUT_PROSE = {
    "": "maketitle today and",
    "{": """label input include includeonly bibliography bibliographystyle pagestyle thispagestyle pagenumbering email
    date thanks keywordsname graphicspath usetikzlibrary hypersetup lstset index hyphenation cline ensuremath linespread
    newlength newcounter stepcounter selectlanguage theoremstyle orcid""",
    "*[{": """includegraphics includepdf lstinputlisting addbibresource author affiliation affil address institute
    usepackage documentclass usetheme hspace vspace color rowcolor cellcolor captionsetup bibitem cmidrule""",
    "[": "printbibliography pagebreak linebreak footnotemark toprule midrule bottomrule",
    "{{": "setlength addtolength setcounter addtocounter fontsize markboth numberwithin",
    "{{{": "addcontentsline definecolor",
    "[{{": "rule",
    "*{[{[": "newtheorem",
}
# Of these, only the last argument is prose.
_COMMANDS_IN_A_LINE = {
    "{": "mbox texttt textsf textup textmd textnormal underline enquote",
    "[{": "hyperref",
    "[{{": "textcolor colorbox foreignlanguage parbox raisebox scalebox rotatebox hyperlink",
    "{{{": "multicolumn multirow resizebox",
}
_COMMANDS_SET_APART = {
    "*[{": """title subtitle part chapter section subsection subsubsection paragraph subparagraph caption frametitle
    footnote footnotetext marginpar abstract Abstract keywords""",
    "[": "item",
    "": "par",
}
# These commands print their own names.
_LOGOS = ("TeX", "LaTeX", "BibTeX", "XeTeX", "LuaTeX", "pdfTeX", "ConTeXt")
_DEFINITIONS = ("newcommand", "renewcommand", "providecommand")
_ENVIRONMENTS = {
    "[": "itemize enumerate description frame algorithm algorithmic sidewaystable sidewaysfigure",
    "[{": "tabular longtable minipage subfigure subtable multicols otherlanguage spacing column",
    "[{{": "wrapfigure wraptable tabulary list",
}
_REFERENCE = re.compile(r"\\([A-Za-z]{0,12}[cC]ite(?:[a-z]{0,8})|(?:page|eq|auto|name|sub|[cCvV](?:page)?)?ref)\b")
_ENVIRONMENTS_WITHOUT_PROSE = """[vV]erbatim lstlisting minted comment filecontents tikzpicture picture thebibliography
rawhtml Schunk equation align alignat flalign gather multline eqnarray displaymath math"""
_IN_A_PARAGRAPH = r"(?: (?!\n[^\S\n]*\n) . )"
# This matches TeX's own ways to give a length, as in `\kern-.1em` and `\parindent=0pt`.
_LENGTH = r"\\ (?: kern | [hv]skip | lower | raise | [A-Za-z]++ \ ?= ) \ ? -? [\d.]++ (?: p[tc]|e[mx]|[cm]m|in )"
# This matches what is not prose, or where `%`, `$` and braces need not follow the rules. The parser never sees it.
_NOT_PROSE = re.compile(
    rf"""(?P<escaped> \\ [\\%$] )
    | (?P<comment> % [^\n]*+ (?: \n [^\S\n]*+ (?!\n) )? | \\href \{{ [^{{}}]*+ \}} | {_LENGTH} )
    | (?P<command> \\ [A-Za-z]++ ) (?<!\\item) \[ \w++ = [^][\n]{{0,200}}+ \]
    | \\begin\{{ (?P<name> (?:{"|".join(_ENVIRONMENTS_WITHOUT_PROSE.split())}) \*? ) \}}
        (?: (?!\\begin\{{(?P=name)\}}) . )*? \\end\{{ (?P=name) \}}
    | \\iffalse \b (?: (?!\\iffalse) . )*? \\fi \b
    | \\(?:verb\*?|lstinline) (?P<fence> [^\w\s{{\[] ) (?P<code> [^\n]{{0,200}}? ) (?P=fence)
    | \\url \{{ [^{{}}]*+ \}}
    | \\[egx]?def \s*+ (?P<defined> \\[A-Za-z@]++ ) (?: \#\d )*+ (?= \s*+ \{{ )
    | \\\[ (?: (?!\\\[) {_IN_A_PARAGRAPH} )*? \\\]
    | \\\( (?: (?!\\\() {_IN_A_PARAGRAPH} )*? \\\)
    | (?P<dollars> \$\$? ) (?: \\. | (?![$\\]) {_IN_A_PARAGRAPH} )*+ (?P=dollars)
    | \$""",
    re.VERBOSE | re.DOTALL,
)
_UNESCAPED = re.compile(r"(?<!\\)([%&#])")
_SPECIAL = re.compile(r"[\\{}$%&#~]")
_LONGEST_EXPANSION = 1000


def document_text(source: str) -> str:
    """Return the prose of a document, or of a file that is a part of one. Of the preamble only the title is prose."""
    preamble, begin, body = _NOT_PROSE.sub(_stand_in, source).partition(r"\begin{document}")
    if not begin:
        preamble, body = "", preamble
    prose = _Prose()
    # Converting the preamble also notes the commands that it defines.
    texts = [(getattr(node, "macroname", ""), prose.node_to_text(node)) for node in _nodes(preamble)]
    titles = "".join(text for command, text in texts if command.lower() in ("title", "subtitle", "abstract"))
    return titles + prose.nodelist_to_text(_nodes(body.partition(r"\end{document}")[0]))


def field_text(value: str) -> str:
    """Return the text of a BibTeX field. Exports seldom escape `%` or `&` there, so these stand for themselves."""
    if "\\" in value:
        value = _Prose().nodelist_to_text(_nodes(_UNESCAPED.sub(r"\\\1", re.sub(r"(?<!\\)\$", "", value))))
    else:
        value = value.replace("{", "").replace("}", "").replace("~", " ")
    return " ".join(value.split())


def _stand_in(found: re.Match[str]) -> str:
    if found["defined"]:
        return rf"\newcommand{{{found['defined']}}}"
    if found["code"]:
        return _SPECIAL.sub(" ", found["code"])
    return found["escaped"] or found["command"] or ("" if found["comment"] else " ")


def _nodes(source: str) -> Any:
    context = _parser_context(frozenset(_REFERENCE.findall(source)))
    return latexwalker.LatexWalker(source, context, tolerant_parsing=True).get_latex_nodes()[0]


def _arguments_by_name(table: dict[str, str]) -> dict[str, str]:
    return {name: arguments for arguments, names in table.items() for name in names.split()}


_WITHOUT_PROSE = _arguments_by_name(_COMMANDS_WITHOUT_PROSE)
_IN_A_LINE = _arguments_by_name(_COMMANDS_IN_A_LINE)
_SET_APART = _arguments_by_name(_COMMANDS_SET_APART)


@cache
def _parser_context(references: frozenset[str]) -> Any:
    """Return what the parser must know of commands. Packages have many that cite, so those are found by name."""
    commands = dict.fromkeys(references, "*[[{") | _WITHOUT_PROSE | _IN_A_LINE | _SET_APART
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "prose",
        macros=[MacroSpec(*each) for each in commands.items()],
        environments=[EnvironmentSpec(*each) for each in _arguments_by_name(_ENVIRONMENTS).items()],
        prepend=True,
    )
    return context


_symbols = cache(latex2text.get_default_latex_context_db)


class _Prose(latex2text.LatexNodes2Text):  # type: ignore[misc]
    """Turns nodes into prose. The library does accents and symbols, but would write marks such as `<cit.>` too."""

    def __init__(self) -> None:
        super().__init__(_symbols(), strict_latex_spaces=True)
        # This gains the text of the author's own commands, such as one for the name of a product.
        self._defined = {logo: logo for logo in _LOGOS}

    def nodelist_to_text(self, nodelist: Sequence[Any]) -> str:
        texts: list[str] = []
        follows_command = False
        for node in filter(None, nodelist):
            is_group = isinstance(node, latexwalker.LatexGroupNode)
            text = self.node_to_text(node)
            # The arguments of an unknown command are kept, and must not run together.
            texts.append(f" {text}" if is_group and follows_command and texts[-1] and text else text)
            follows_command = (is_group and follows_command) or self._is_unknown(node)
        return "".join(texts)

    def macro_node_to_text(self, node: Any) -> str:
        name = node.macroname
        arguments = node.nodeargd.argnlist if node.nodeargd else []
        if name in _DEFINITIONS:
            self._define(arguments)
            return ""
        if name in _WITHOUT_PROSE or _REFERENCE.fullmatch(f"\\{name}"):
            return " "
        if name in _IN_A_LINE:
            return self.nodelist_to_text(arguments[-1:])
        if name in _SET_APART:
            is_numbered_chapter = name == "chapter" and arguments and arguments[0] is None
            heading = f"{CHAPTER_START}\n" if is_numbered_chapter else ""
            return f"\n\n{heading}{self._contents(arguments[-1:])}" + (" " if name == "item" else "\n\n")
        if name in self._defined:
            return self._defined[name] + str(node.macro_post_space)
        if self._is_unknown(node):
            return self.nodelist_to_text(arguments[-1:]) + (" " if node.macro_post_space else "")
        try:
            return str(super().macro_node_to_text(node))
        except (AttributeError, LookupError, TypeError):  # a command that lacks its arguments
            return " "

    def environment_node_to_text(self, node: Any) -> str:
        nodes = node.nodelist or []
        # The parser leaves the arguments of an unknown environment at the start of its body.
        arguments = list(takewhile(lambda each: isinstance(each, latexwalker.LatexGroupNode), nodes))
        texts = [*map(self.node_to_text, arguments), self.nodelist_to_text(nodes[len(arguments) :])]
        return f"\n\n{' '.join(texts)}\n\n"

    def _is_unknown(self, node: Any) -> bool:
        return isinstance(node, latexwalker.LatexMacroNode) and not self.latex_context.get_macro_spec(node.macroname)

    def _contents(self, arguments: Sequence[Any]) -> str:
        return self.nodelist_to_text(arguments).strip()

    def _define(self, arguments: Sequence[Any]) -> None:
        """Note a command that takes no arguments. For others, the arguments themselves are the text."""
        if arguments and arguments[1] and arguments[-1] and "#" not in arguments[-1].latex_verbatim():
            name = arguments[1].latex_verbatim().strip("{}\\ ")
            self._defined[name] = name if name in _LOGOS else self._contents(arguments[-1:])[:_LONGEST_EXPANSION]
