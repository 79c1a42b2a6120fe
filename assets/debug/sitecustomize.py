"""Python imports this while a handler is debugged. It makes the script wait for a debugger."""

import contextlib
import importlib
import json
import os
import sys
from collections.abc import Iterator


@contextlib.contextmanager
def detach_streams() -> Iterator[None]:
    """Keeps debugpy's adapter, which outlives the script, from holding the hook's pipes open."""
    saved = [os.dup(stream) for stream in range(3)]
    with open(os.devnull, "r+b") as nowhere:
        for stream in range(3):
            os.dup2(nowhere.fileno(), stream)
    try:
        yield
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        for stream, copy in enumerate(saved):
            os.dup2(copy, stream)
            os.close(copy)


def listen(folder: str) -> int:
    environment = dict(os.environ)
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
    sys.path.insert(0, folder)
    try:
        debugpy = importlib.import_module("debugpy")
        debugpy.configure(subProcess=False)
        with detach_streams():
            return int(debugpy.listen(("127.0.0.1", 0))[1])
    finally:
        sys.path.remove(folder)
        for name in os.environ.keys() - environment.keys():
            del os.environ[name]


def wait_for_debugger() -> None:
    settings = json.loads(os.environ.get("HOOKBENCH_DEBUG", "null"))
    script = sys.argv[0]
    # Launchers such as poetry, and one-liners in a shell script, are not the user's code.
    if not settings or not (
        script == "-m" or script.endswith(".py") or os.path.realpath(script) in settings["scripts"]
    ):
        return
    # The script and its children get the environment of an ordinary run.
    for name, value in settings["original"].items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
    try:
        entry = {"language": "python", "port": listen(settings["debugpy"])}
    except Exception as error:
        entry = {"error": f"{type(error).__name__}: {error}"}
    with open(settings["log"], "a", encoding="utf-8") as log:
        log.write(json.dumps(entry) + "\n")
    if "port" in entry:
        importlib.import_module("debugpy").wait_for_client()


def import_hidden_module() -> None:
    """This file takes the place of any sitecustomize that the interpreter has of its own."""
    here = os.path.dirname(__file__)
    sys.path[:] = [folder for folder in sys.path if folder != here]
    this = sys.modules.pop(__name__)
    try:
        importlib.import_module(__name__)
    except ImportError:
        sys.modules[__name__] = this


import_hidden_module()
wait_for_debugger()
