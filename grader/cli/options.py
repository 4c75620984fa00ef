"""Options that several commands share."""

from typing import Annotated

import typer

Assignment = Annotated[
    str | None, typer.Option(metavar="NAME", help="One of the configuration's [assignments].")
]
