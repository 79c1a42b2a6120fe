import {
  createCommandEdit,
  createFailureFinding,
  type CommandRule,
} from '../../../../check/rules/command-rule';
import { createQuickFix } from '../../../../check/rules/rule';

const UNQUOTED = /^\$(?:PLUGIN_ROOT\b|\{PLUGIN_ROOT(?::?-[\w./]*)?\})/;

export const unquotedPluginRoot: CommandRule = {
  name: 'unquoted-plugin-root',
  summary: "`$PLUGIN_ROOT` without quotes, where the plugin's path has a space",
  doc: 'The shell splits the path at the space, so the script is not found. The quick fix adds the quotes.',
  example: {
    files: {
      '.agents/plugins/my kit/plugin.json': { name: 'kit' },
      '.agents/plugins/my kit/hooks.json': {
        notify: { Stop: [{ command: 'sh $PLUGIN_ROOT/notify.sh' }] },
      },
      '.agents/plugins/my kit/notify.sh': '',
    },
  },
  *check(input) {
    const { command } = input.handler;
    if (input.context.platform === 'win32' || /\b(PLUGIN_ROOT|IFS)=/.test(command)) return;
    if (!/\s/.test(input.command.variables('PLUGIN_ROOT') ?? '')) return;
    for (const { call, use } of input.requiredPaths) {
      const [variable] = UNQUOTED.exec(use.word.source) ?? [];
      if (variable === undefined) continue;
      const span = { offset: use.word.span.offset, length: variable.length };
      const finding = createFailureFinding(
        input,
        call,
        { span },
        {
          problem: "The shell splits $PLUGIN_ROOT at the space in this plugin's path.",
          suggestion: 'Put it in double quotes.',
          isCertain: input.file.discovery === 'read' && call.alternatives.length === 1,
        },
      );
      // Inside sh -c "…", a new quote would end the outer one.
      const isNested = /sh +-\w*c +"/.test(command);
      const edit = createCommandEdit(input, span, `"${variable}"`);
      yield {
        ...finding,
        fixes: isNested ? [] : [createQuickFix('Put $PLUGIN_ROOT in quotes', edit)],
      };
    }
  },
};
