import { describe, expect, it } from 'vitest';
import { getSystem, translateEvent, type JsonObject } from '../../../src/engine/index';

const sdk = getSystem('sdk');

describe("Antigravity's events", () => {
  const translate = (name: string, payload: JsonObject) =>
    translateEvent(sdk, { system: 'antigravity', name, payload });

  it.each([
    ['list_dir', 'list_directory'],
    ['grep_search', 'search_directory'],
    ['find_by_name', 'find_file'],
    ['write_to_file', 'create_file'],
    ['write_file', 'create_file'],
    ['read_file', 'view_file'],
    ['replace_file_content', 'edit_file'],
    ['multi_replace_file_content', 'edit_file'],
    ['my_tool', 'my_tool'],
  ])('%s becomes %s, with the same arguments', (name, expected) => {
    expect(translate('PreToolUse', { toolCall: { name, args: { A: 1 } } })).toMatchObject({
      name: 'pre_tool_call_decide',
      payload: { toolCall: { name: expected, args: { A: 1 } } },
    });
  });

  it('carries over the count of continues, and the prompt without its tags', () => {
    expect(translate('Stop', { executionNum: 5 })?.payload.continuation_count).toBe(5);
    const lastUserInput = '<USER_REQUEST>\n/secret x\n</USER_REQUEST>';
    expect(translate('PreInvocation', { lastUserInput })?.payload.prompt).toBe('/secret x');
  });

  it('tells a failed call from one that worked, and unwraps an MCP call', () => {
    const toolCall = {
      name: 'call_mcp_tool',
      args: { ServerName: 's', ToolName: 't', Arguments: { a: 1 } },
    };
    expect(translate('PostToolUse', { toolCall, error: 'boom' })?.name).toBe('on_tool_error');
    expect(translate('PostToolUse', { toolCall, error: '' })).toMatchObject({
      name: 'post_tool_call',
      payload: { toolCall: { name: 't', server_name: 's', args: { a: 1 } } },
    });
    expect(translate('PostInvocation', {})).toBeNull();
  });
});
