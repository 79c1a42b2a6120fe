"""Replays events on the Antigravity SDK's own HookRunner. Hookbench starts this, and sends it
lines of JSON: one request to load the hooks, then one for each event."""

import importlib
import platform

from hookbench_driver.channel import Channel


def main() -> None:
    channel = Channel()
    try:
        # Imported first, so that an error names this package and not one of its dependencies.
        importlib.import_module("google.antigravity")
        from hookbench_driver.session import serve
    except ImportError as error:
        channel.send("no-package", error=str(error), python=platform.python_version())
    else:
        serve(channel)


if __name__ == "__main__":
    main()
