"""Loads one program, then dispatches each event that Hookbench sends."""

import asyncio
import logging
from typing import Any

import pydantic
from google.antigravity.hooks import hooks
from google.antigravity.hooks.hook_runner import HookRunner

from .channel import Channel
from .events import EventAdapter
from .policies import PolicyHook, describe_policies
from .program import load_program, locate_hook
from .tracing import describe_error, describe_value, wrap_with_tracing


def serve(channel: Channel) -> None:
    request = channel.receive()
    try:
        session = Session(channel, request)
    except BaseException as error:
        channel.send("load-failed", error=describe_error(error))
        return
    # The HookRunner logs a failure that the trace shows already.
    logging.root.addFilter(lambda record: record.module != "hook_runner")
    # One loop for all events, since hooks may keep locks and clients that belong to it.
    loop = asyncio.new_event_loop()
    while True:
        loop.run_until_complete(session.dispatch(channel.receive()))


class Session:
    def __init__(self, channel: Channel, request: dict[str, Any]) -> None:
        self._channel = channel
        self._adapter = EventAdapter()
        self._bases: dict[str, type] = {
            event: getattr(hooks, name) for event, name in request["baseClasses"].items()
        }
        program = load_program(request)
        self._hooks = program.hooks
        described = [self._describe(hook) for hook in self._hooks]
        if program.config is not None:
            self._hooks.append(PolicyHook(program.config, channel, self._adapter.get_policy_call))
        channel.send(
            "loaded",
            hooks=described,
            unreachable=program.unreachable,
            policies=program.config and describe_policies(program.config),
        )

    async def dispatch(self, request: dict[str, Any]) -> None:
        event = request["event"]
        try:
            dispatch = getattr(self._adapter, event)(request["payload"])
        except pydantic.ValidationError as error:
            self._channel.send("bad-payload", error=describe_error(error))
            return
        runner = HookRunner()
        runner.session_context = self._adapter.session
        for index in request["hooks"]:
            hook = wrap_with_tracing(self._hooks[index], self._bases[event], index, self._channel)
            runner.register_hook(hook)
        try:
            result = await dispatch(runner)
        except BaseException as error:
            self._channel.send("done", result=None, error=describe_error(error))
        else:
            self._channel.send("done", result=describe_value(result), error=None)

    def _describe(self, hook: object) -> dict[str, object]:
        file, name = locate_hook(hook)
        events = [event for event, base in self._bases.items() if isinstance(hook, base)]
        return {"file": file, "name": name, "events": events}
