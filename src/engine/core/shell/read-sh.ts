import { parse, type AndOr, type Command, type PipelineNode, type Statement } from 'unbash';
import type { Call, CommandReading, ShellSetting, ShellWord, Weight } from './model';
import { CONDITIONS, HARMLESS } from './programs';
import { becomeOpaque, forked, initialState } from './shell-state';
import { readSimpleCommand, type Position } from './simple-command';

/** Nobody runs a log, so writing one prepares nothing for a later step. */
const NO_SCRIPT = /^\/dev\/|\.(log|jsonl?|txt)$/;
const BY_CERTAINTY: readonly Weight[] = ['decisive', 'masked', 'guarded', 'unknown'];

function weakened(position: Position, weight: Weight): Position {
  const isWeaker = BY_CERTAINTY.indexOf(weight) > BY_CERTAINTY.indexOf(position.weight);
  return isWeaker ? { ...position, weight } : position;
}

export function readSh(command: string, setting: ShellSetting): CommandReading {
  const { commands, errors } = parse(command);
  if (errors?.[0]) return { calls: [], syntaxError: errors[0].message };
  const reader = new ShReader();
  reader.list(commands, { setting, state: initialState(setting), weight: 'decisive', base: 0 });
  return { calls: reader.calls, syntaxError: null };
}

/** Walks a command line in the order in which it runs, and weighs each call in it. */
class ShReader {
  readonly calls: Call[] = [];
  private hasRunScript = false;
  private hasMadeFolder = false;
  private mayHaveChangedFiles = false;

  list(statements: readonly Statement[], position: Position): void {
    for (const [index, { command, background }] of statements.entries()) {
      const next = statements[index + 1];
      // `set -e` overlooks a failure on the left of `&&`.
      const isAndList = command.type === 'AndOr' && command.operators.includes('&&');
      const decides =
        !next || passesOnStatus(next.command) || (position.state.exitsOnError && !isAndList);
      const shell = background ? { ...position, state: forked(position.state) } : position;
      const here = decides && !background ? shell : weakened(shell, 'masked');
      if (command.type === 'AndOr') this.chain(command, here);
      else this.node(command, here);
    }
  }

  private chain({ commands, operators }: AndOr, position: Position): void {
    const firstOr = operators.indexOf('||');
    if (firstOr >= 0 && !operators.includes('&&', firstOr)) {
      const [lead, options] = [commands.slice(0, firstOr), commands.slice(firstOr)];
      const attempts = options.filter((node) => !isFailure(node));
      if (attempts.length === 1) return this.sequence([...lead, ...attempts], position);
      if (lead.length === 0 && attempts.every(isProgram)) return this.options(attempts, position);
    }
    const end = firstOr < 0 ? commands.length : firstOr + 1;
    this.sequence(commands.slice(0, end), firstOr < 0 ? position : weakened(position, 'masked'));
    for (const node of commands.slice(end)) this.node(node, weakened(position, 'guarded'));
  }

  /** `a && b && c`. */
  private sequence(nodes: readonly PipelineNode[], position: Position): void {
    let here = position;
    for (const node of nodes) {
      this.node(node, here);
      const isCondition = node.type !== 'Command' || CONDITIONS.has(node.name?.value ?? '');
      if (isCondition) here = weakened(here, 'guarded');
    }
  }

  /** `a || b`: each is tried only after the others failed, so none of them prepares for another. */
  private options(nodes: readonly PipelineNode[], position: Position): void {
    const [start, hadRunScript] = [this.calls.length, this.hasRunScript];
    for (const node of nodes) {
      this.hasRunScript = hadRunScript;
      this.node(node, position);
    }
    const alternatives = this.calls.slice(start);
    for (const call of alternatives) call.alternatives = alternatives;
  }

  private node(node: PipelineNode, position: Position): void {
    const guarded = weakened(position, 'guarded');
    const inSubshell = (): Position => ({ ...position, state: forked(position.state) });
    switch (node.type) {
      case 'Command':
        return this.command(node, position.state.mayHaveEnded ? guarded : position);
      case 'Pipeline':
        return node.commands.forEach((stage, index) => {
          const decides = index === node.commands.length - 1 && node.prefixes.length === 0;
          this.node(stage, weakened(inSubshell(), decides ? 'decisive' : 'masked'));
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
        becomeOpaque(position.state);
    }
  }

  private command(node: Command, position: Position): void {
    const before = forked(position.state);
    const { call, inline } = readSimpleCommand(node, position);
    call.followsScript = this.hasRunScript;
    const entersNewFolder = this.hasMadeFolder && call.uses.some(({ kind }) => kind === 'enter');
    if (this.mayHaveChangedFiles || entersNewFolder) call.weight = 'unknown';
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
    else if (writes || !(HARMLESS.has(name) || CONDITIONS.has(name))) {
      this.mayHaveChangedFiles = true;
    }
  }

  /** Reads the text of `sh -c`, where it stands in the command letter for letter. */
  private inline({ value, source, span }: ShellWord, position: Position): boolean {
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
  return name !== undefined && !HARMLESS.has(name) && !CONDITIONS.has(name);
}
