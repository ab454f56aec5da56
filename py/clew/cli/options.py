"""Options that derive from declared settings, and those that several subcommands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from typing import Any

from ..declared import Setting, as_text, declared, from_text, to_text
from ..errors import MazeError, choose
from ..places import Place, parse_place
from ..solvers import SOLVERS, Tuning


def add_settings(parser: ArgumentParser, holder: type, without: Collection[str] = ()) -> None:
    """An option for each of a dataclass's settings, but for the names in `without`."""
    groups: dict[str, Any] = {"": parser}
    for own in declared(holder).values():
        if own.name in without:
            continue
        if own.group not in groups:
            groups[own.group] = parser.add_argument_group(own.group.lower())
        add = groups[own.group].add_argument
        about = _help(own).replace("%", "%%")
        if own.kind is not bool:
            metavar = "NAME" if own.choices else {int: "N", float: "NUMBER"}.get(own.kind, "TEXT")
            add(f"--{own.name}", dest=own.name, metavar=metavar, help=about)
        elif own.default:
            add(f"--no-{own.name}", dest=own.name, action="store_const", const="0", help=f"Turn off: {about}")
        else:
            add(f"--{own.name}", dest=own.name, action="store_const", const="1", help=about)


def _help(own: Setting) -> str:
    parts = [own.help]
    if own.choices:
        parts.append(f"One of: {', '.join(own.choices)}.")
    elif own.range and own.range[1] < 1e9:
        parts.append("From {:g} to {:g}.".format(*own.range))
    if own.default not in (None, "") and own.kind is not bool:
        parts.append(f"Default: {as_text(own.default)}.")
    return " ".join(parts)


def settings_given(options: Namespace, holder: type) -> dict[str, Any]:
    """The keywords for `holder` that the user gave."""
    return from_text(holder, {name: text for name, text in vars(options).items() if isinstance(text, str)})


def add_solving(parser: ArgumentParser) -> None:
    parser.add_argument("--solver", metavar="NAME", help="See `clew list`. Default: a cheapest route.")
    parser.add_argument("--diagonals", action="store_true", help="Allow diagonal moves in a block maze.")
    parser.add_argument(
        "--start", metavar="R,C", help="Row and column, from 0 at the top left; then any layer."
    )
    parser.add_argument("--goal", action="append", metavar="R,C", help="May be given more than once.")
    add_settings(parser, Tuning)


def ends_given(options: Namespace) -> tuple[Place | None, tuple[Place, ...] | None]:
    start = None if options.start is None else parse_place(options.start, "start")
    return start, tuple(parse_place(goal, "goal") for goal in options.goal) if options.goal else None


def tuning_given(options: Namespace) -> dict[str, Any]:
    """The solver's settings, checked along with its name."""
    heeded = () if options.solver is None else choose(SOLVERS, options.solver, "solver").tunings
    given = settings_given(options, Tuning)
    for name in to_text(Tuning(**given)).keys() - heeded:
        users = [solver for solver, entry in SOLVERS.items() if name in entry.tunings]
        raise MazeError(f"--{name} needs one of these as the --solver: {', '.join(users)}.")
    return given
