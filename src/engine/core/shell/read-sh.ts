import { parse, type AndOr, type Command, type PipelineNode, type Statement } from 'unbash';
import type {
  SimpleCommand,
  ParsedCommand,
  ShellEnvironment,
  ShellWord,
  FailureImpact,
} from './model';
import { CONDITIONS, READ_ONLY_PROGRAMS } from './programs';
import { markOpaque, forkState, createShellState } from './shell-state';
import { readSimpleCommand, type WalkState } from './simple-command';

/** Nobody runs a log, so writing one prepares nothing for a later step. */
const NO_SCRIPT = /^\/dev\/|\.(log|jsonl?|txt)$/;
const BY_CERTAINTY: readonly FailureImpact[] = ['decisive', 'masked', 'guarded', 'unknown'];

function lowerImpact(position: WalkState, weight: FailureImpact): WalkState {
  const isWeaker = BY_CERTAINTY.indexOf(weight) > BY_CERTAINTY.indexOf(position.impact);
  return isWeaker ? { ...position, impact: weight } : position;
}

export function analyzeSh(command: string, setting: ShellEnvironment): ParsedCommand {
  const { commands, errors } = parse(command);
  if (errors?.[0]) return { calls: [], syntaxError: errors[0].message };
  const reader = new ShWalker();
  reader.list(commands, {
    environment: setting,
    state: createShellState(setting),
    impact: 'decisive',
    base: 0,
  });
  return { calls: reader.calls, syntaxError: null };
}

/** Walks a command line in the order in which it runs, and weighs each call in it. */
class ShWalker {
  readonly calls: SimpleCommand[] = [];
  private hasRunScript = false;
  private hasMadeFolder = false;
  private mayHaveChangedFiles = false;

  list(statements: readonly Statement[], position: WalkState): void {
    for (const [index, { command, background }] of statements.entries()) {
      const next = statements[index + 1];
      // `set -e` overlooks a failure on the left of `&&`.
      const isAndList = command.type === 'AndOr' && command.operators.includes('&&');
      const decides =
        !next || passesOnStatus(next.command) || (position.state.exitsOnError && !isAndList);
      const shell = background ? { ...position, state: forkState(position.state) } : position;
      const here = decides && !background ? shell : lowerImpact(shell, 'masked');
      if (command.type === 'AndOr') this.chain(command, here);
      else this.node(command, here);
    }
  }

  private chain({ commands, operators }: AndOr, position: WalkState): void {
    const firstOr = operators.indexOf('||');
    if (firstOr >= 0 && !operators.includes('&&', firstOr)) {
      const [lead, options] = [commands.slice(0, firstOr), commands.slice(firstOr)];
      const attempts = options.filter((node) => !isFailure(node));
      if (attempts.length === 1) return this.sequence([...lead, ...attempts], position);
      if (lead.length === 0 && attempts.every(isProgram)) return this.options(attempts, position);
    }
    const end = firstOr < 0 ? commands.length : firstOr + 1;
    this.sequence(commands.slice(0, end), firstOr < 0 ? position : lowerImpact(position, 'masked'));
    for (const node of commands.slice(end)) this.node(node, lowerImpact(position, 'guarded'));
  }

  /** `a && b && c`. */
  private sequence(nodes: readonly PipelineNode[], position: WalkState): void {
    let here = position;
    for (const node of nodes) {
      this.node(node, here);
      const isCondition = node.type !== 'Command' || CONDITIONS.has(node.name?.value ?? '');
      if (isCondition) here = lowerImpact(here, 'guarded');
    }
  }

  /** `a || b`: each is tried only after the others failed, so none of them prepares for another. */
  private options(nodes: readonly PipelineNode[], position: WalkState): void {
    const [start, hadRunScript] = [this.calls.length, this.hasRunScript];
    for (const node of nodes) {
      this.hasRunScript = hadRunScript;
      this.node(node, position);
    }
    const alternatives = this.calls.slice(start);
    for (const call of alternatives) call.alternatives = alternatives;
  }

  private node(node: PipelineNode, position: WalkState): void {
    const guarded = lowerImpact(position, 'guarded');
    const inSubshell = (): WalkState => ({ ...position, state: forkState(position.state) });
    switch (node.type) {
      case 'Command':
        return this.command(node, position.state.mayHaveEnded ? guarded : position);
      case 'Pipeline':
        return node.commands.forEach((stage, index) => {
          const decides = index === node.commands.length - 1 && node.prefixes.length === 0;
          this.node(stage, lowerImpact(inSubshell(), decides ? 'decisive' : 'masked'));
        });
      case 'Subshell':
        return this.list(node.body.commands, inSubshell());
      case 'BraceGroup':
        return this.list(node.body.commands, position);
      case 'Redirected':
        return this.node(node.command, position);
      case 'If':
        for (const { clause, then } of [node, ...node.elif]) {
          this.list([...clause.commands, ...then.commands], guarded);
        }
        return this.list(node.else?.commands ?? [], guarded);
      case 'Case':
        return node.items.forEach(({ body }) => this.list(body.commands, guarded));
      case 'TestCommand':
        return;
      default:
        this.mayHaveChangedFiles = true;
        markOpaque(position.state);
    }
  }

  private command(node: Command, position: WalkState): void {
    const before = forkState(position.state);
    const { call, inline } = readSimpleCommand(node, position);
    call.followsScript = this.hasRunScript;
    const entersNewFolder = this.hasMadeFolder && call.uses.some(({ kind }) => kind === 'enter');
    if (this.mayHaveChangedFiles || entersNewFolder) call.impact = 'unknown';
    this.calls.push(call);
    const isKept =
      node.prefix.length === 0 && !call.words.some(({ source }) => /^\w+=/.test(source));
    // A login shell's profile may change PATH.
    if (inline && call.words.some(({ source }) => /^-(\w*l\w*|-login)$/.test(source))) {
      before.assigned.set('PATH', undefined);
    }
    if (inline && isKept && this.inline(inline, { ...position, state: before })) return;

    const name = node.name?.value ?? ':';
    const writes = node.redirects.some(
      (to) =>
        to.type === 'Redirect' &&
        /^&?>[>|]?$/.test(to.operator) &&
        !NO_SCRIPT.test(to.target?.value ?? ''),
    );
    if (call.uses.some(({ kind }) => kind !== 'enter')) this.hasRunScript = true;
    else if (name === 'mkdir') this.hasMadeFolder = true;
    else if (writes || !(READ_ONLY_PROGRAMS.has(name) || CONDITIONS.has(name))) {
      this.mayHaveChangedFiles = true;
    }
  }

  /** Reads the text of `sh -c`, where it stands in the command letter for letter. */
  private inline({ value, source, span }: ShellWord, position: WalkState): boolean {
    if (value === null || source.slice(1, -1) !== value) return false;
    const { commands, errors } = parse(value);
    if (errors?.length) return false;
    this.list(commands, { ...position, base: span.offset + 1 });
    return true;
  }
}

/** `exit 2` or `false`, which after `||` keep a failure a failure. A status has eight bits. */
function isFailure(node: PipelineNode): boolean {
  if (node.type !== 'Command') return false;
  const [status] = node.args;
  const name = node.name?.value;
  return name === 'false' || (name === 'exit' && Number(status?.value) % 256 !== 0);
}

/** `exit $?`, which ends the shell with the status of the step before it. */
function passesOnStatus(node: Statement['command']): boolean {
  if (node.type !== 'Command' || node.name?.value !== 'exit') return false;
  return /^"?\$\?"?$/.test(node.args[0]?.text ?? '$?');
}

function isProgram(node: PipelineNode): boolean {
  const name = node.type === 'Command' ? node.name?.value : undefined;
  return name !== undefined && !READ_ONLY_PROGRAMS.has(name) && !CONDITIONS.has(name);
}
