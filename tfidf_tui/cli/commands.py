"""The commands that print a table, made from the reports' requests."""

from collections.abc import Sequence
from dataclasses import MISSING, fields
from inspect import cleandoc
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from tfidf_tui.cli.parameters import NAME, CommandWithSources
from tfidf_tui.cli.printing import print_report
from tfidf_tui.cli.terminal import say
from tfidf_tui.errors import UsageError
from tfidf_tui.exporting.formats import PRINTED
from tfidf_tui.reports import REQUESTS
from tfidf_tui.reports.request import Parameter, Request

# This keeps a report's own options apart from the settings, since `compare` has -b and BM25 has --b.
_OWN = "own_"


def _command(name: str, variants: Sequence[type[Request]]) -> click.Command:
    """Return one command for some requests. It has the options of them all."""
    parameters = {name: each for variant in variants for name, each in variant.parameters().items()}

    def run(format: str | None, output: Path | None, **given: Any) -> None:
        options = {
            name: value for name in (*parameters, "n") if (value := given.pop(_OWN + name, None)) not in (None, ())
        }
        output = None if output == Path("-") else output
        print_report(_request(variants, options, 0 if output else None), given, format, output)

    # Only the first request's options can be required, since the others need not be chosen.
    own = [_click_parameter(each, each.name in variants[0].parameters()) for each in parameters.values()]
    output = [
        *([] if "n" in parameters else [click.Option(["-n", _OWN + "n"], type=int, hidden=True)]),
        click.Option(["--format"], type=click.Choice(PRINTED, case_sensitive=False), help="Only table rounds."),
        click.Option(
            ["-o", "--output"],
            type=click.Path(path_type=Path, readable=False),
            metavar="FILE",
            help="Write to a file, whose extension picks the format; - is standard output.",
        ),
    ]
    columns = (f"With {parameters[each.chosen_by].flag}: {each.columns}" for each in variants[1:])
    help = "\n\n".join([cleandoc(variants[0].__doc__ or ""), f"Columns: {variants[0].columns}", *columns])
    return CommandWithSources(name, callback=run, params=[*own, *output], help=help)


def _click_parameter(parameter: Parameter, may_be_required: bool) -> click.Parameter:
    """An option that is not given stays None, so that the request's own default applies."""
    if parameter.kind == "subject":
        return click.Argument([_OWN + parameter.name], metavar=parameter.metavar or parameter.name.upper())
    kinds: dict[str, dict[str, Any]] = {
        "text": {"type": click.Choice(parameter.choices, case_sensitive=False) if parameter.choices else str},
        "name": {"type": NAME},
        "names": {"type": NAME, "multiple": True},
        "number": {"type": click.IntRange(min=parameter.least)},
        "flag": {"is_flag": True, "default": None},
    }
    shows_default = (parameter.choices or parameter.kind == "number") and parameter.name != "n" and parameter.default
    return click.Option(
        [parameter.flag, _OWN + parameter.name],
        required=may_be_required and parameter.default is MISSING,
        metavar=parameter.metavar or None,
        help=parameter.help + (f" {parameter.default} by default." if shows_default else ""),
        **kinds[parameter.kind],
    )


def _request(variants: Sequence[type[Request]], options: dict[str, Any], default_rows: int | None) -> Request:
    """Return the request that these options choose. One that belongs to another variant is refused."""
    chosen = next((each for each in variants if each.chosen_by in options), variants[0])
    own = chosen.parameters()
    if "n" not in own and options.pop("n", 0):
        say("-n has no effect here: this table always comes whole")
    for name in sorted(options.keys() - own.keys()):
        other = next(each for each in variants if name in each.parameters())
        flag = other.parameters()[name].flag
        if other.chosen_by:
            raise UsageError(f"{flag} needs {other.parameters()[other.chosen_by].flag}")
        raise UsageError(f"{flag} and {own[chosen.chosen_by].flag} do not go together")
    if "n" in own and default_rows is not None:
        options.setdefault("n", default_rows)
    return chosen(
        **{field.name: options[field.name] for field in fields(chosen) if field.init and field.name in options}
    )


COMMANDS = [_command(name, list(variants)) for name, variants in groupby(REQUESTS, lambda request: request.command)]
