"""Imports the user's program and finds its hook objects, in its config or else by name."""

import inspect
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from google.antigravity import Agent, AgentConfig

from .modules import import_file

DefinitionKey = tuple[str, str]
"""The file and the name of a hook's definition."""


@dataclass
class Program:
    hooks: list[object]
    config: AgentConfig | None
    unreachable: list[dict[str, str]]


class _AgentStarted(BaseException):
    """Raised to stop a script that starts its agent on import, before it calls a model."""

    def __init__(self, config: AgentConfig) -> None:
        self.config = config


async def _intercept_start(agent: Agent) -> NoReturn:
    raise _AgentStarted(agent._config)


def load_program(request: dict[str, Any]) -> Program:
    entry, root = Path(request["entry"]).resolve(), Path(request["root"])
    expected = [(hook["file"], hook["name"]) for hook in request["hooks"]]
    sys.argv = [str(entry)]
    Agent.__aenter__ = _intercept_start  # type: ignore[method-assign, assignment]
    try:
        values = list(vars(import_file(entry, root)).values())
    except _AgentStarted as started:
        return Program(list(started.config.hooks), started.config, [])
    configs = [value._config if isinstance(value, Agent) else value for value in values]
    candidates = [
        found
        for found in configs
        if isinstance(found, AgentConfig) and (found.hooks or not expected)
    ]
    if not (request["usesConfig"] and candidates):
        return _load_by_name(request["hooks"], root, values)
    # Choose the config whose hooks differ least from those that parsing found.
    config = min(candidates, key=lambda it: len(set(expected) ^ set(map(locate_hook, it.hooks))))
    return Program(list(config.hooks), config, [])


def locate_hook(hook: object) -> DefinitionKey:
    """Locates the function of a decorated hook, and the class of any other hook."""
    definition = inspect.unwrap(hook) if hasattr(hook, "__wrapped__") else type(hook)  # type: ignore[arg-type]
    module = sys.modules.get(getattr(definition, "__module__", ""))
    code = getattr(definition, "__code__", None)
    file = code.co_filename if code else getattr(module, "__file__", None) or ""
    return str(Path(file).resolve()), getattr(definition, "__name__", type(hook).__name__)


def _load_by_name(
    expected: list[dict[str, Any]], root: Path, entry_values: list[object]
) -> Program:
    program = Program([], None, [])
    for hook in expected:
        try:
            program.hooks.append(_find_or_create_hook(hook, root, entry_values))
        except LookupError as error:
            program.unreachable.append({**hook, "reason": str(error)})
    return program


def _find_or_create_hook(hook: dict[str, Any], root: Path, entry_values: list[object]) -> object:
    file, name, call = hook["file"], hook["name"], hook["constructorCall"]
    names = vars(import_file(Path(file), root))
    arguments = call["arguments"] if call else "()"
    if not (call and arguments):
        for value in [*entry_values, *names.values()]:
            for item in value if isinstance(value, list | tuple) else [value]:
                if hasattr(type(item), "run") and locate_hook(item) == (file, name):
                    return item
    if not isinstance(names.get(name), type):
        raise LookupError("it is defined inside a function")
    if arguments is None:
        raise LookupError("its arguments are computed inside a function")
    scope = vars(import_file(Path(call["file"]).resolve(), root)) if call else {}
    try:
        return eval(f"_hook_class{arguments}", {**scope, "_hook_class": names[name]})
    except Exception as error:
        raise LookupError(f"calling {name}{arguments} raises {error!r}") from error
