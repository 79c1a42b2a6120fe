"""Runs SDK agents on the real harness, with a scripted model on loopback.

Reads a JSON list of agents on stdin: a `file` with a top-level `config`, and `turns`, each with a
`prompt` and perhaps a `call` for the model to make. Prints what happened in each. Calls really run.
With `checksOnly`, the agent stops before its harness starts, and each hook is called once.
"""

import asyncio
import contextlib
import io
import json
import runpy
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar
from unittest import mock

from google.antigravity import Agent, hooks, models

Json = dict[str, Any]


class Model(BaseHTTPRequestHandler):
    calls: ClassVar[list[Json]] = []
    told: ClassVar[list[Json]] = []
    """The parts of the last message of each request."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        part: Json = {"text": "Done."}
        # A request without tools is the harness's own, such as for a summary.
        if "tools" in request:
            self.told.extend(request["contents"][-1]["parts"])
            if self.calls:
                part = {"functionCall": {"id": "call-1", **self.calls.pop()}}
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        reply = {"candidates": [candidate]}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps(reply)}\n\n".encode())


def take_lines(output: io.StringIO) -> list[str]:
    lines = output.getvalue().splitlines()
    output.seek(0)
    output.truncate()
    return lines


async def run_turn(agent: Agent, turn: Json, output: io.StringIO) -> Json:
    Model.calls[:] = [turn["call"]] if "call" in turn else []
    Model.told.clear()
    raised = None
    try:
        await (await agent.chat(turn["prompt"])).text()
    except Exception as error:
        raised = f"{type(error).__name__}: {error}"
    return {"printed": take_lines(output), "told": list(Model.told), "raised": raised}


class Started(BaseException):
    pass


async def check_agent(file: str) -> None:
    with mock.patch.object(sys, "path", [str(Path(file).parent), *sys.path]):
        config = runpy.run_path(file)["config"]
    stop = mock.patch.object(type(config), "create_strategy", side_effect=Started)
    with stop, contextlib.suppress(Started):
        await Agent(config).__aenter__()
    for hook in config.hooks:
        await hook.run(context=hooks.HookContext(), data="")


async def run_agent(script: Json, port: int, output: io.StringIO) -> Json:
    result: Json = {"turns": [], "raised": None}
    try:
        if script.get("checksOnly"):
            await check_agent(script["file"])
            return result
        config = runpy.run_path(script["file"])["config"]
        endpoint = models.GeminiAPIEndpoint(base_url=f"http://127.0.0.1:{port}", api_key="none")
        config.models = [models.ModelTarget(name="gemini-3.5-flash", endpoint=endpoint)]
        async with Agent(config) as agent:
            for turn in script["turns"]:
                result["turns"].append(await asyncio.wait_for(run_turn(agent, turn, output), 60))
    except Exception as error:
        result["raised"] = f"{type(error).__name__}: {error}"
    return {**result, "printed": take_lines(output)}


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        results = [
            asyncio.run(run_agent(script, server.server_port, output))
            for script in json.load(sys.stdin)
        ]
    json.dump(results, sys.stdout)


main()
