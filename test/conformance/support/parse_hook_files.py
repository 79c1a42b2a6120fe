"""Asks Google's parser whether hook files load.

Reads a JSON list of paths on stdin, and prints a list with null or the parser's error for each.
The SDK's harness parses the files that a custom agent lists under `hooks`, logs each one that it
drops, and runs none of their commands. So a scripted model defines such an agent and invokes it.
"""

import asyncio
import json
import logging
import re
import sys
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from google.antigravity import Agent, LocalAgentConfig, models
from google.antigravity.hooks import policy

AGENT = "hook-file-reader"
REJECTION = re.compile(r"Failed to parse hooks file (\S+\.json): (.*)")


class ErrorLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.errors: dict[str, str] = {}

    def emit(self, record: logging.LogRecord) -> None:
        self.errors.update(REJECTION.findall(record.getMessage()))


def start_model(paths: list[str]) -> int:
    """Serves the model's side of the conversation, and gives the port."""

    def script() -> Iterator[dict[str, object]]:
        yield call("define_subagent", name=AGENT, description=AGENT, system_prompt="Do nothing.")
        # No tool can set `hooks`, so it is added to the file that the first call wrote.
        (definition,) = Path.home().glob(f".gemini/**/agents/{AGENT}/agent.md")
        _, rest = definition.read_text().split("\n", 1)
        definition.write_text(f"---\nhooks: {json.dumps(paths)}\n{rest}")
        yield call("invoke_subagent", Subagents=[{"TypeName": AGENT, "Role": "r", "Prompt": "p"}])

    turns = script()

    class Model(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            text = {"text": "Done."}
            part = next(turns, text) if "tools" in request else text
            candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(f"data: {json.dumps({'candidates': [candidate]})}\n\n".encode())

    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port


def call(tool: str, **args: object) -> dict[str, object]:
    return {"functionCall": {"name": tool, "args": {"toolSummary": "-", "toolAction": "-", **args}}}


async def chat(port: int) -> None:
    endpoint = models.GeminiAPIEndpoint(base_url=f"http://127.0.0.1:{port}", api_key="none")
    config = LocalAgentConfig(
        model=models.ModelTarget(name="gemini-3.5-flash", endpoint=endpoint),
        workspaces=[str(Path.cwd())],
        policies=[policy.allow_all()],
    )
    async with Agent(config) as agent:
        response = await agent.chat("Start.")
        await response.text()


def main() -> None:
    paths = json.load(sys.stdin)
    # A file that loads leaves no line in the log. A broken last one shows that all were read.
    last = Path.cwd() / "broken.json"
    last.write_text("{")
    log = ErrorLog()
    logging.basicConfig(level=logging.INFO, handlers=[log])
    asyncio.run(chat(start_model([*paths, str(last)])))
    if str(last) not in log.errors:
        sys.exit("The harness did not report the broken file, so its silence proves nothing.")
    json.dump([log.errors.get(path) for path in paths], sys.stdout)


main()
