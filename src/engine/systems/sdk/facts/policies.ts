/** Code that may set a config's policies after it is built. */
export const SETS_POLICIES = /\.policies\b|["']policies["']|\.eval\(|\brun_interactive_loop\b/;

/** The policies that a replay can't apply, and what each may do in the real agent. */
export const HARNESS_POLICIES = {
  auto: 'It has a model judge the call, so the real agent may deny or ask where the replay passes.',
  workspace_only: 'The real agent may deny a file tool outside its workspaces.',
} as const;

export const MISSING_POLICIES = {
  problem:
    'has no policy and no pre_tool_call_decide hook. The SDK raises an error, so the agent never starts.',
  suggestion: 'Add a policy, such as policy.allow_all(), or remove policies= to get the default.',
} as const;
