"""Turns a payload into the objects that the SDK's own router gives to its HookRunner."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from google.antigravity import types
from google.antigravity.connections.local import (
    event_processor,
    hook_router,
    local_connection_config,
)
from google.antigravity.hooks import hooks
from google.antigravity.hooks.hook_runner import HookRunner

Payload = dict[str, Any]
Dispatch = Callable[[HookRunner], Awaitable[object]]

_DISPLAY_ARGUMENTS = ("toolSummary", "toolAction")
"""The model sends these with a call of a built-in tool, and the harness removes them."""


class EventAdapter:
    """Has a method named after each event, and keeps the contexts that hooks store state in."""

    def __init__(self) -> None:
        self.session = hooks.SessionContext()  # type: ignore[no-untyped-call]
        self._turn = hooks.TurnContext(self.session)
        self._model_call = self._hook_call = types.ToolCall(name="")

    def get_policy_call(self, call: types.ToolCall) -> types.ToolCall:
        """A policy gets no ids, and the model's own arguments unless a hook returned others."""
        args = self._model_call.args if call is self._hook_call else call.args
        return types.ToolCall(name=call.name, args=args, server_name=call.server_name)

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
        self._model_call = _build_tool_call(payload)
        self._hook_call = call = _normalize_paths(self._model_call)

        async def dispatch(runner: HookRunner) -> object:
            result, _, _ = await runner.dispatch_pre_tool_call(self._turn, call)
            return result

        return dispatch

    def post_tool_call(self, payload: Payload) -> Dispatch:
        call = _build_tool_call(payload)
        result = types.ToolResult(
            name=call.name,
            id=call.id,
            step_id=call.step_id,
            server_name=call.server_name,
            result=None
            if payload.get("error")
            else _build_tool_output(call.name, payload.get("result")),
            error=payload.get("error") or None,
        )
        return lambda runner: runner.dispatch_post_tool_call(self._create_operation(), result)

    def on_tool_error(self, payload: Payload) -> Dispatch:
        call = _build_tool_call(payload)
        message = payload.get("error") or "Tool failed"
        error = types.ToolExecutionError(
            message, call.name, call.server_name, call.id, step_id=call.step_id
        )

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
            content=payload.get("summary") or "Context compaction",
        )
        return lambda runner: runner.dispatch_compaction(self._turn, step)

    def stop(self, payload: Payload) -> Dispatch:
        arguments = types.StopArgs.model_validate(payload)
        return lambda runner: runner.dispatch_stop(self._turn, arguments)

    def _create_operation(self) -> hooks.OperationContext:
        return hooks.OperationContext(self._turn)


def _build_tool_call(payload: Payload) -> types.ToolCall:
    call = types.ToolCall.model_validate(payload.get("toolCall"))
    call.id = call.id or "hookbench-call"
    call.step_id = call.step_id or "hookbench:1"
    if call.server_name is None and call.name in list(types.BuiltinTools):
        call.args = {key: it for key, it in call.args.items() if key not in _DISPLAY_ARGUMENTS}
    return call


def _normalize_paths(original: types.ToolCall) -> types.ToolCall:
    call = original.model_copy(deep=True)
    hook_router._normalize_path_args(call.args)
    keys = sorted(local_connection_config.WIRE_PATH_ARGUMENT_KEYS)
    paths = [call.args[key] for key in keys if isinstance(call.args.get(key), str)]
    call.canonical_path = call.canonical_path or next(filter(None, paths), None)
    return call


def _build_tool_output(tool: str, result: object) -> object:
    """Some built-in tools give a typed object, such as RunCommandResult. The rest give text."""
    if result is None:
        return event_processor._extract_tool_result(tool, "{}") or ""
    text = result if isinstance(result, str) else json.dumps(result)
    return event_processor._extract_tool_result(tool, text) or text
