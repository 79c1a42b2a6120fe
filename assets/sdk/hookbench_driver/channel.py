"""The pipe to Hookbench. It uses copies of stdin and stdout, so that hooks can't disturb it."""

from __future__ import annotations

import io
import json
import os
import queue
import signal
import sys
import threading
from typing import Any


class Channel:
    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(0), encoding="utf-8")
        self._output = os.fdopen(os.dup(1), "w", encoding="utf-8")
        self._requests: queue.Queue[dict[str, Any]] = queue.Queue()
        self._send_lock = threading.RLock()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        # What a hook's child processes write arrives as the driver's own stderr.
        os.dup2(2, 1)
        sys.stdout = self._create_text_stream("stdout", 1)
        sys.stderr = self._create_text_stream("stderr", 2)
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, kind: str, **fields: object) -> None:
        line = json.dumps({"kind": kind, **fields}, default=repr, allow_nan=False)
        with self._send_lock:
            self._output.write(line + "\n")
            self._output.flush()

    def receive(self) -> dict[str, Any]:
        return self._requests.get()

    def _listen(self) -> None:
        for line in self._input:
            self._requests.put(json.loads(line))
        # Hookbench has exited. Exit even if a hook hangs, and kill the hooks' child processes.
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)

    def _create_text_stream(self, name: str, descriptor: int) -> io.TextIOWrapper:
        stream = _ForwardingStream(self, name, descriptor)
        return io.TextIOWrapper(stream, "utf-8", "backslashreplace", "\n", write_through=True)


class _ForwardingStream(io.BytesIO):
    """Forwards each print at once, so that the output of a hook that hangs isn't lost."""

    def __init__(self, channel: Channel, name: str, descriptor: int) -> None:
        super().__init__()
        self._channel = channel
        self._descriptor = descriptor
        self.name = name

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:  # noqa: ANN401
        written = bytes(data)
        self._channel.send("print", stream=self.name, text=written.decode(errors="replace"))
        return len(written)
