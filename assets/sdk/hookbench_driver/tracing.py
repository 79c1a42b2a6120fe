"""Wraps each hook to report its start, result, error and duration to Hookbench."""

import json
import sys
import time
import traceback
from pathlib import Path

import pydantic
from google.antigravity.hooks import hooks

from .channel import Channel

_INTERNAL_PATHS = (str(Path(__file__).parent.parent), str(Path(hooks.__file__).parent.parent), "<")


def wrap_with_tracing(hook: object, base: type, index: int, channel: Channel) -> object:
    async def run(_: object, context: hooks.HookContext, data: object) -> object:
        channel.send("start", index=index)
        started = time.perf_counter()

        def report(**outcome: object) -> None:
            sys.stdout.flush()
            channel.send("end", durationMs=(time.perf_counter() - started) * 1000, **outcome)

        try:
            result = await hook.run(context=context, data=data)  # type: ignore[attr-defined]
        except BaseException as error:
            report(error=describe_error(error), result=None)
            raise
        report(error=None, result=describe_value(result))
        return result

    return type("Traced", (base,), {"run": run})()


def describe_value(value: object) -> dict[str, object]:
    try:
        plain = value.model_dump(mode="json") if isinstance(value, pydantic.BaseModel) else value
        json.dumps(plain, allow_nan=False)
    except (TypeError, ValueError):
        plain = None
    return {"type": type(value).__name__, "repr": repr(value), "value": plain}


def describe_error(error: BaseException) -> dict[str, object]:
    frames = traceback.extract_tb(error.__traceback__)
    external = [frame for frame in frames if not frame.filename.startswith(_INTERNAL_PATHS)]
    last_lines = traceback.format_exception_only(type(error), error)
    in_project = [frame for frame in external if "site-packages" not in Path(frame.filename).parts]
    preferred = in_project or external
    file, line = (preferred[-1].filename, preferred[-1].lineno) if preferred else (None, None)
    if isinstance(error, SyntaxError):
        file, line = error.filename, error.lineno
    return {
        "summary": f"{type(error).__name__}: {_get_message(error)}".removesuffix(": "),
        "traceback": "".join([*traceback.format_list(external), *last_lines]),
        "file": file,
        "line": line,
        "missingModule": error.name if isinstance(error, ModuleNotFoundError) else None,
    }


def _get_message(error: BaseException) -> str:
    if isinstance(error, pydantic.ValidationError):
        first = error.errors()[0]
        return f"{' '.join([error.title, *map(str, first['loc'][:2])])}: {first['msg']}"
    return " ".join((error.msg if isinstance(error, SyntaxError) else str(error)).split())
