"""Settings, declared once as the fields of a dataclass.

The library's checks, the command's options, links and the page's forms all derive from `setting(...)`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any

from .errors import MazeError, checked_number, choose, whole_number


@dataclass(frozen=True)
class Setting:
    default: Any
    """None stands for "not given", and is then always allowed."""
    label: str
    help: str
    kind: type = str
    """int, float, bool or str."""
    range: tuple[float, float] | None = None
    choices: Mapping[str, str] | None = None
    """Each name, and its title for people."""
    group: str = ""
    """The heading under which a form shows it."""
    name: str = ""
    """In the command and in links. By default the field's name, with hyphens for underscores."""
    noun: str = ""
    """What an error calls it. By default its name."""
    check: Callable[[Any], Any] | None = None
    """Stands in for the check by range or choices, and returns the value to keep."""
    applies: Callable[[Any], bool] | None = None
    """Whether it has any effect, given the object that holds it."""

    def checked(self, value: Any) -> Any:
        if value is None and self.default is None:
            return None
        if self.check:
            return self.check(value)
        if self.choices is not None:
            choose(self.choices, value, self.noun)
        elif self.range and self.kind is int:
            return whole_number(value, self.noun, *map(int, self.range))
        elif self.range:
            return checked_number(value, self.noun, *self.range)
        elif self.kind is bool:
            return bool(value)
        return value

    def parsed(self, text: str) -> Any:
        """The value that `text` stands for, not yet checked against the range."""
        if self.kind is bool:
            return choose({"0": False, "1": True}, text, f"{self.noun} setting")
        try:
            return self.kind(text)
        except ValueError:
            kind = "whole number" if self.kind is int else "number"
            raise MazeError(f"The {self.noun} must be a {kind}, not {text[:40]!r}.") from None


def setting(default: Any, label: str, help: str, **details: Any) -> Any:
    """A dataclass field that is a setting. `details` are `Setting`'s; `kind` follows the default."""
    details.setdefault("kind", str if default is None else type(default))
    return field(default=default, metadata={"setting": Setting(default, label, help, **details)})


@cache
def declared(holder: type) -> dict[str, Setting]:
    """A dataclass's settings, by field."""
    found = {}
    for member in fields(holder):
        if own := member.metadata.get("setting"):
            name = own.name or member.name.replace("_", "-")
            found[member.name] = replace(own, name=name, noun=own.noun or name.replace("-", " "))
    return found


def check_settings(holder: Any) -> None:
    """Check each setting, and keep its checked value. Call it from `__post_init__`."""
    for member, own in declared(holder.__class__).items():
        if (value := getattr(holder, member)) is not own.default:
            object.__setattr__(holder, member, own.checked(value))


def names_of(holder: type) -> set[str]:
    """What the command and links call a dataclass's settings."""
    return {own.name for own in declared(holder).values()}


def from_text(holder: type, given: Mapping[str, str]) -> dict[str, Any]:
    """The keywords for `holder` among the texts of a link or a form. Other names are passed over."""
    return {
        member: own.parsed(given[own.name]) for member, own in declared(holder).items() if own.name in given
    }


def to_text(holder: Any) -> dict[str, str]:
    """The inverse of `from_text`. It leaves out defaults, and values such as arrays that are not text."""
    texts = {}
    for member, own in declared(holder.__class__).items():
        value = getattr(holder, member)
        if isinstance(value, str | int | float) and value != own.default:
            texts[own.name] = as_text(value)
    return texts


def as_text(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return str(int(value) if isinstance(value, bool) else value).removesuffix(".0")


def describe(holder: type) -> dict[str, dict[str, Any]]:
    """What a form needs to show each setting, by name. Values are text, as in `from_text`."""
    return {
        own.name: {
            "label": own.label,
            "help": own.help,
            "kind": own.kind.__name__,
            "default": "" if own.default is None else as_text(own.default),
            "range": own.range,
            "choices": own.choices and dict(own.choices),
            "group": own.group,
        }
        for own in declared(holder).values()
    }


def without_effect(holder: Any) -> list[str]:
    """The names of the settings that do nothing, given the others. A form hides these."""
    return [
        own.name for own in declared(holder.__class__).values() if own.applies and not own.applies(holder)
    ]
