import re

from google.antigravity import hooks, types

FORCE_PUSH = re.compile(r"\bgit\s+push\b.*\s(--force|-f)(\s|$)")


@hooks.pre_tool_call_decide
def no_force_push(call: types.ToolCall) -> types.HookResult:
    if FORCE_PUSH.search(call.args.get("CommandLine", "")):
        return types.HookResult(allow=False, message="A force push rewrites shared history.")
    return types.HookResult(allow=True)


@hooks.pre_tool_call_decide
def dry_run_publish(call: types.ToolCall) -> types.HookResult:
    command = call.args.get("CommandLine", "")
    if re.fullmatch(r"npm publish( [\w./-]+)*", command) and "--dry-run" not in command:
        return types.HookResult(modified_args={"CommandLine": f"{command} --dry-run"})
    return types.HookResult(allow=True)


@hooks.post_tool_call
def log_tool(result: types.ToolResult) -> None:
    print(f"{result.name}: {result.error or 'ok'}")


class FinishTodos(hooks.StopHook):
    """Sends the agent back to work, but not for ever."""

    def __init__(self, most_reminders: int = 2) -> None:
        self.most_reminders = most_reminders

    async def run(self, context: hooks.HookContext, data: types.StopArgs) -> types.StopHookResult:
        if "TODO" in data.response_text and data.continuation_count < self.most_reminders:
            return types.StopHookResult(
                decision=types.StopDecision.CONTINUE, reason="Finish the TODO first."
            )
        return types.StopHookResult()
