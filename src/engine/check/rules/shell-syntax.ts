import type { CommandRule } from './command-rule';

export const shellSyntax: CommandRule = {
  name: 'shell-syntax',
  summary: 'A command that sh cannot parse',
  doc: 'Most often a quote is never closed. It is a warning, since the line may be written for cmd; under `--platform win32` commands are not read as sh.',
  example: { command: "echo 'all done" },
  *check({ command, handler, consequence }) {
    if (command.syntaxError === null) return;
    yield {
      severity: 'warning',
      effect: 'fails',
      message: `sh can't parse this command: ${command.syntaxError}. ${consequence}`,
      suggestion: 'Fix it, or move it into a script.',
      span: handler.commandSpan ?? handler.span,
    };
  },
};
