"""Commands whose first argument is a kind, or a link that says which kind it is to."""

import os
import re
from collections.abc import Callable, Sequence
from typing import Any

import click

from unpuzzle.base.errors import UsageError
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.models import registry
from unpuzzle.text import links


def with_its_kind(arguments: Sequence[str]) -> list[str]:
    """The same arguments, after the name of a kind if they start with a puzzle in its place."""
    first = arguments[0]
    is_a_word = re.fullmatch(r"[^\W\d][\w-]*", first) and not os.path.exists(first)
    if is_a_word or first.endswith(".py") or (not links.has_address(first) and registry.has(first)):
        return list(arguments)
    from unpuzzle.api.identifying import identify_source

    if (kind := identify_source(first)) is None:
        raise UsageError(
            "only a link says which puzzle it is; put the kind first, as in "
            "`solve sudoku PUZZLE`. `solve kinds` lists them"
        )
    return [kind, *arguments]


class KindGroup(click.Group):
    """Its help leaves out the genres, which are many, and each would have to be loaded."""

    verbs: Sequence[str] = ()

    def offers(self, kind: AnyKind) -> object:
        return True

    def list_commands(self, context: click.Context) -> list[str]:
        return [*(kind.name for kind in registry.working() if self.offers(kind)), *self.verbs]

    def resolve_command(self, context: click.Context, arguments: list[str]) -> Any:
        if arguments[0] not in self.verbs and not context.resilient_parsing:
            arguments = with_its_kind(arguments)
        return super().resolve_command(context, arguments)

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        kinds = [(kind.name, kind.summary) for kind in registry.featured() if self.offers(kind)]
        more = "...", "`solve kinds` lists the pencil puzzles too."
        verbs = ((name, self.get_command(context, name)) for name in self.verbs)
        room = formatter.width - 18
        with formatter.section("Kinds"):
            formatter.write_dl([*kinds, more])
        if rows := [(name, verb.get_short_help_str(room)) for name, verb in verbs if verb]:
            with formatter.section("Commands"):
                formatter.write_dl(rows)


class PerKind(KindGroup):
    """A verb with a subcommand for each kind, so that each has its own flags and help."""

    def __init__(
        self,
        build: Callable[[AnyKind], click.Command],
        offers: Callable[[AnyKind], object] = bool,
        **attributes: Any,
    ) -> None:
        super().__init__(**{"subcommand_metavar": "KIND [ARGS]...", **attributes})
        self._build, self._offers = build, offers

    def offers(self, kind: AnyKind) -> object:
        return self._offers(kind)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if not self.offers(kind := registry.named_on_the_command_line(name)):
            able = ", ".join(self.list_commands(context))
            raise UsageError(f"`solve {context.info_name}` does not take {name}; it takes {able}")
        command = self._build(kind)
        command.name, command.short_help = name, kind.summary
        return command
