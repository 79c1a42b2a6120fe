"""Turns a payload into the objects that the SDK's own router gives to its HookRunner."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from google.antigravity import types
from google.antigravity.connections.local import event_processor, local_connection_config
from google.antigravity.hooks import hooks
from google.antigravity.hooks.hook_runner import HookRunner

Payload = dict[str, Any]
Dispatch = Callable[[HookRunner], Awaitable[object]]


class EventAdapter:
    """Has a method named after each event, and keeps the contexts that hooks store state in."""

    def __init__(self) -> None:
        self.session = hooks.SessionContext()  # type: ignore[no-untyped-call]
        self._turn = hooks.TurnContext(self.session)

    def on_session_start(self, _: Payload) -> Dispatch:
        return lambda runner: runner.dispatch_session_start()

    def on_session_end(self, _: Payload) -> Dispatch:
        return lambda runner: runner.dispatch_session_end()

    def pre_turn(self, payload: Payload) -> Dispatch:
        async def dispatch(runner: HookRunner) -> object:
            result, self._turn = await runner.dispatch_pre_turn(payload.get("prompt"))
            return result

        return dispatch

    def post_turn(self, payload: Payload) -> Dispatch:
        turn, self._turn = self._turn, hooks.TurnContext(self.session)
        return lambda runner: runner.dispatch_post_turn(turn, payload.get("response", ""))

    def pre_tool_call_decide(self, payload: Payload) -> Dispatch:
        call = _build_tool_call(payload)

        async def dispatch(runner: HookRunner) -> object:
            result, _, _ = await runner.dispatch_pre_tool_call(self._turn, call)
            return result

        return dispatch

    def post_tool_call(self, payload: Payload) -> Dispatch:
        call = _build_tool_call(payload)
        result = types.ToolResult(
            name=call.name,
            id=call.id,
            server_name=call.server_name,
            result=_build_tool_output(call.name, payload.get("result")),
            error=payload.get("error") or None,
        )
        return lambda runner: runner.dispatch_post_tool_call(self._create_operation(), result)

    def on_tool_error(self, payload: Payload) -> Dispatch:
        call = _build_tool_call(payload)
        message = payload.get("error") or "Tool failed"
        error = types.ToolExecutionError(message, call.name, call.server_name, call.id)

        async def dispatch(runner: HookRunner) -> object:
            _, text = await runner.dispatch_on_tool_error(self._create_operation(), error)
            return text

        return dispatch

    def on_interaction(self, payload: Payload) -> Dispatch:
        questions = types.AskQuestionInteractionSpec.model_validate(payload)

        async def dispatch(runner: HookRunner) -> object:
            _, answer, _ = await runner.dispatch_interaction(self._turn, questions)
            return answer

        return dispatch

    def on_compaction(self, payload: Payload) -> Dispatch:
        step = types.Step(
            type=types.StepType.COMPACTION,
            status=types.StepStatus.DONE,
            source=types.StepSource.SYSTEM,
            target=types.StepTarget.USER,
            content=payload.get("summary", ""),
        )
        return lambda runner: runner.dispatch_compaction(self._turn, step)

    def stop(self, payload: Payload) -> Dispatch:
        arguments = types.StopArgs.model_validate(payload)
        return lambda runner: runner.dispatch_stop(self._turn, arguments)

    def _create_operation(self) -> hooks.OperationContext:
        return hooks.OperationContext(self._turn)


def _build_tool_call(payload: Payload) -> types.ToolCall:
    call = types.ToolCall.model_validate(payload.get("toolCall"))
    keys = sorted(local_connection_config.WIRE_PATH_ARGUMENT_KEYS)
    paths = [call.args[key] for key in keys if isinstance(call.args.get(key), str)]
    call.canonical_path = call.canonical_path or next(filter(None, paths), None)
    return call


def _build_tool_output(tool: str, result: object) -> object:
    """A built-in tool's output reaches hooks as a typed object, such as RunCommandResult."""
    if result is None:
        return None
    text = result if isinstance(result, str) else json.dumps(result)
    return event_processor._extract_tool_result(tool, text) or result
