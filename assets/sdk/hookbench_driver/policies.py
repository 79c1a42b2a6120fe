"""A config's policies as one hook, which reports a question for the user instead of asking it."""

import dataclasses

from google.antigravity import AgentConfig, types
from google.antigravity.hooks import policy

from .channel import Channel


def create_policy_hook(config: AgentConfig, channel: Channel) -> object:
    def ask(_: types.ToolCall) -> bool:
        channel.send("ask")
        return True

    rules = [
        dataclasses.replace(rule, ask_user=ask) if rule.ask_user else rule
        for rule in config.policies
        if not _needs_harness(rule)
    ]
    return policy.enforce(rules, mcp_servers=config.mcp_servers)


def describe_policies(config: AgentConfig) -> dict[str, object]:
    return {
        "areDefault": config.policies == policy.confirm_run_command(),
        "leftOut": sorted({rule.name for rule in config.policies if _needs_harness(rule)}),
    }


def _needs_harness(rule: policy.Policy) -> bool:
    return rule.auto or rule.name == policy.WORKSPACE_ONLY_POLICY_NAME
