"""A config's policies as one hook, which decides as the SDK's harness does. The package's own
`policy.enforce` differs: it allows a call that no rule matches."""

from collections.abc import Callable

from google.antigravity import AgentConfig, types
from google.antigravity.connections.connection import resolve_active_tools
from google.antigravity.hooks import hooks, policy

from .channel import Channel


class PolicyHook(hooks.PreToolCallDecideHook):
    """Reports a question for the user instead of asking it."""

    def __init__(
        self,
        config: AgentConfig,
        channel: Channel,
        get_policy_call: Callable[[types.ToolCall], types.ToolCall],
    ) -> None:
        rules = [rule for rule in config.policies if _get_harness_feature(rule) is None]
        self._rules = sorted(rules, key=policy._policy_sort_key)
        self._denies_rest = bool(config.policies) and not any(it.auto for it in config.policies)
        self._channel = channel
        self._get_policy_call = get_policy_call

    async def run(self, context: hooks.HookContext, data: types.ToolCall) -> types.HookResult:
        denial = await self._find_denial(self._get_policy_call(data))
        return types.HookResult(allow=denial is None, message=denial or "")

    async def _find_denial(self, call: types.ToolCall) -> str | None:
        for rule in self._rules:
            if not policy._matches_target(rule.tool, call):
                continue
            try:
                if await policy._evaluate_predicate(rule, call):
                    return self._apply(rule)
            except Exception as error:
                return f"Policy evaluation error: {error}"
        if not self._denies_rest:
            return None
        return (
            f'No policy rule matched tool "{call.name}"; denied (fail-closed). '
            "Add a catch-all allow('*') rule if you want to allow unmatched tools."
        )

    def _apply(self, rule: policy.Policy) -> str | None:
        name = rule.name or rule.tool
        if rule.decision == policy.Decision.DENY:
            # The harness words a plain rule's denial, and the package that of a conditional one.
            quoted = f"'{name}'" if rule.when else f'"{name}"'
            return rule.reason or f"Denied by policy {quoted}."
        if rule.decision == policy.Decision.ASK_USER:
            if rule.ask_user is None:
                return f"Policy '{name}' requires ask_user handler, but none was provided."
            self._channel.send("ask")
        return None


def describe_policies(config: AgentConfig) -> dict[str, object]:
    active = resolve_active_tools(config.capabilities)
    harmless = {*types.BuiltinTools.read_only(), *types.BuiltinTools.deprecated()}
    is_guarded = config.policies or any(
        isinstance(hook, hooks.PreToolCallDecideHook) for hook in config.hooks
    )
    custom = {getattr(tool, "__name__", None) for tool in config.tools}
    return {
        "areDefault": config.policies == policy.confirm_run_command(),
        "leftOut": sorted(set(filter(None, map(_get_harness_feature, config.policies)))),
        "areMissing": bool(active - harmless or config.mcp_servers) and not is_guarded,
        "disabledTools": sorted({it.value for it in set(types.BuiltinTools) - active} - custom),
    }


def _get_harness_feature(rule: policy.Policy) -> str | None:
    if rule.auto:
        return "auto"
    return "workspace_only" if rule.name == policy.WORKSPACE_ONLY_POLICY_NAME else None
