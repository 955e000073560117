"""Arguments and options that mean the same on every command."""

from typing import Annotated

from typer import Argument, Option

from reason_engine.encoders.formats import Format

_READING = "Reading"

File = Annotated[
    str, Argument(metavar="FILE", help="The puzzle, or - for standard input.", show_default=False)
]
FormatName = Annotated[
    Format | None,
    Option("--format", help="The format, if it is not to be detected.", rich_help_panel=_READING),
]
Encoding = Annotated[str, Option(metavar="NAME", help="The text encoding.", rich_help_panel=_READING)]
Strict = Annotated[
    bool, Option("--strict", help="In a logic file, count only the exact wording.", rich_help_panel=_READING)
]
CaseNumber = Annotated[
    int | None, Option("--case", metavar="K", min=1, help="Take only the Kth case.", rich_help_panel=_READING)
]
Assume = Annotated[
    list[str] | None, Option(metavar="SENTENCE", help="Add a fact for this run. May be repeated.")
]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="Stop with exit status 3 after this long.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Output = Annotated[str | None, Option("-o", "--output", metavar="OUT", help="Write to this file.")]
Jobs = Annotated[int, Option(metavar="J", min=1, max=256, help="How many processes to use.")]
