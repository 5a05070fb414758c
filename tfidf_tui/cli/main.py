"""The `tfidf-tui` program: which command runs, and how it ends."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

import click

from tfidf_tui.cli.commands import COMMANDS
from tfidf_tui.cli.explore import explore
from tfidf_tui.cli.terminal import say
from tfidf_tui.display import crash_report, one_line
from tfidf_tui.errors import TfidfError, UsageError
from tfidf_tui.runtime import tuning
from tfidf_tui.storage.atomic import remove_drafts
from tfidf_tui.version import VERSION

PROGRAM = "tfidf-tui"
_INTERRUPTED = 130


class _Signalled(BaseException):
    """The system has asked the program to end. The argument is the number of the signal."""


class _ExplorerByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = (*self.commands, "-h", "--help", "--version")
        is_completing_a_command = ctx.resilient_parsing and not args
        if not is_completing_a_command and (not args or args[0] not in own):
            if args and not ctx.resilient_parsing:
                self._refuse_mistyped_command(args[0])
            args = ["explore", *args]
        return super().parse_args(ctx, args)

    def _refuse_mistyped_command(self, word: str) -> None:
        if word.isalpha() and not os.path.lexists(word):
            from difflib import get_close_matches

            close = get_close_matches(word, self.commands, 1)
            hint = f"did you mean `{close[0]}`?" if close else f"see `{PROGRAM} --help`"
            raise UsageError(f"{word}: no such file, folder or command; {hint}")

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[click.shell_completion.CompletionItem]":
        from click.shell_completion import CompletionItem

        if incomplete.startswith("-"):
            without_help = click.Context(explore, help_option_names=[])
            return explore.shell_complete(without_help, incomplete) + super().shell_complete(ctx, incomplete)
        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]


@click.group(
    cls=_ExplorerByDefault,
    commands=[explore, *COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    subcommand_metavar="[COMMAND] [PATH]...",
    options_metavar="",
)
@click.version_option(VERSION, prog_name=PROGRAM, message="%(prog)s %(version)s")
def program() -> None:
    """Explore TF-IDF in the terminal.

    \b
      tfidf-tui --demo           the explorer, on the samples
      tfidf-tui books/ a.pdf     the explorer, with these ticked
      tfidf-tui terms books/     each document's top terms, printed

    `tfidf-tui COMMAND --help` lists a command's options; those of `explore` need no command.
    """


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit status."""
    try:
        status = program.main(arguments, PROGRAM, standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except click.ClickException as error:
        say(one_line(error.format_message()))
        return 2
    except TfidfError as error:
        say(str(error))
        return error.exit_status
    except (click.Abort, KeyboardInterrupt):
        return _INTERRUPTED
    except _Signalled as signalled:
        return 128 + int(signalled.args[0])
    except MemoryError:
        say("out of memory: narrow the set, or count shorter phrases")
        return 1
    except Exception as error:
        print(crash_report(error), file=sys.stderr)
        return 1
    return status or 0


def _stop(number: int, _: object) -> NoReturn:
    """End as ctrl+c does, by unwinding, so that no worker and no half-written file is left."""
    raise _Signalled(number)


def run() -> NoReturn:
    tuning.tune_own_process()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:  # `nohup` must keep its effect.
            signal.signal(getattr(signal, name), _stop)
    status = main()
    remove_drafts()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    # Everything is written. An orderly exit would wait for background threads and free gigabytes piece by piece.
    os._exit(status)
