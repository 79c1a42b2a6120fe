// Decides a tool call: for each command and file the user's first matching rule, then the presets.
import { unescape } from 'node:querystring';
import { truncate } from '../../engine/text/format';
import { resolveRealPath } from '../../engine/text/paths';
import { findTargets, readFileStart } from './file-targets';
import { getPatternFolders, matchesCommand, matchesFile } from './match';
import type {
  Action,
  CommandRule,
  GuardContext,
  Policy,
  PolicyDecision,
  PresetRule,
  Refusal,
} from './model';
import {
  getPathBelow,
  isWithin,
  normalizeContext,
  resolvePath,
  toNativePath,
  UNKNOWN,
} from './paths';
import { findCredential } from './presets/credentials';
import { checkDatabases, dropsData } from './presets/databases';
import { checkDeletion, stripWildcards } from './presets/deletes';
import { DownloadCheck } from './presets/downloads';
import { checkFile, classifySecret } from './presets/files';
import { checkGit } from './presets/git';
import { checkDiskWrite, checkMachine } from './presets/machine';
import { CREDENTIAL_ADDRESS, printsEnvironment, printsSecret } from './presets/secrets';
import { checkOwnCommand, checkOwnFile } from './presets/self';
import { checkSharedSystems, checkToolName } from './presets/shared-systems';
import { getActiveRules, type RuleId } from './rules';
import type { Command } from './shell/command';
import { getArgumentUses, getRedirectUses, isReading, type FileUse } from './shell/file-uses';
import { findProgram, type Language } from './shell/interpreters';
import { getSpellings } from './shell/spellings';
import { findCommands } from './shell/walk';
import { readToolArguments } from './tool-arguments';
import { isOneOf } from './words';
import { limitWork, MAX_PATH_LENGTH } from './work';

/** How much of the files that one call reads is searched for credentials. */
const MAX_SEARCHED_BYTES = 4_000_000;

/** What a refusal is about. `detail` is shown in place of the command or the path. */
type Subject = Pick<Refusal, 'command' | 'file'> & { detail?: string };

/** The strictest refusal, or null if the call passes. Throws for a command too long to check. */
export function decide(
  actions: readonly Action[],
  policy: Policy,
  given: GuardContext,
): Refusal | null {
  const ownFiles = given.ownFiles.map((path) => resolvePath(path, '/', given));
  // A workspace that is opened through a link has two paths.
  const workspaces = [...new Set([...given.workspaces, ...given.workspaces.map(resolveRealPath)])];
  const judge = new Judge(policy, normalizeContext({ ...given, workspaces, ownFiles }));
  for (const action of actions) judge.checkAction(action);
  return judge.refusal;
}

function describeUse(use: FileUse, command: Subject['command']): Subject {
  return { command, file: { path: toNativePath(use.path), on: isReading(use) ? 'read' : 'write' } };
}

/**
 * A rule for `sudo rm x` is also one for the `rm x` in it. It is none for each part of `sh -c`, or
 * for what comes from stdin or a file, which its pattern never saw.
 */
function spellsOutInner(outer: Command): boolean {
  if (outer.innerCount !== 1 || isOneOf(outer.name, 'xargs parallel')) return false;
  return (findProgram(outer)?.from ?? 'text') === 'text';
}

/** In `export $(cat .env) && npm start`, cat loads the file for what follows, and doesn't show it. */
function getLoaders({ name, args, substitutions }: Command): readonly Command[] {
  const setsVariables =
    name === 'export' ||
    (name === 'env' && args.length > 1 && args.findLastIndex((it) => it.includes(UNKNOWN)) === 0);
  const isPlain = (it: Command): boolean => isOneOf(it.name, 'cat grep egrep sed xargs');
  return setsVariables && substitutions.every(isPlain) ? substitutions : [];
}

class Judge {
  refusal: Refusal | null = null;
  private readonly active: ReadonlyMap<string, PresetRule>;
  private readonly folder: string;
  private readonly checkedUses = new Set<string>();
  private searchedBytes = 0;
  private work = 0;
  /** A protected file that an earlier command put into the environment. */
  private loaded: { id: RuleId; subject: Subject } | null = null;

  constructor(
    private readonly policy: Policy,
    private readonly context: GuardContext,
  ) {
    this.active = new Map(getActiveRules(policy).map((rule) => [rule.id, rule]));
    this.folder = context.workspaces[0] ?? context.home;
  }

  checkAction(action: Action): void {
    switch (action.kind) {
      case 'command': {
        const folder = resolvePath(action.folder, this.folder, this.context);
        return this.checkLine(action.line, folder, action.shell === 'sh' ? 'sh' : 'windows');
      }
      case 'input':
        // Nothing says what is running, so the text is read as each thing that it may be.
        if (dropsData(action.text)) this.refuse(['drop-data']);
        this.checkLine(action.text, this.folder, 'code');
        return this.checkLine(action.text, this.folder, 'sh');
      case 'read':
        return void this.checkPath({ path: action.path, effect: 'read' });
      case 'write':
        if (!this.checkPath({ path: action.path, effect: 'write' }))
          this.checkText(action.content ?? '', action.path);
        return;
      case 'search':
        this.checkPath({
          path: action.path,
          effect: 'read',
          isRecursive: action.includes.length === 0,
        });
        for (const glob of action.includes.filter((it) => !it.startsWith('!')))
          this.checkPath({ path: `${action.path || '.'}/**/${glob}`, effect: 'read' });
        return;
      case 'fetch':
        if (/^file:/i.test(action.url)) this.checkPath({ path: action.url, effect: 'read' });
        if (CREDENTIAL_ADDRESS.test(action.url)) this.refuse(['print-secret']);
        return this.checkText(unescape(action.url));
      case 'tool': {
        const { files, commands, queries, text } = readToolArguments(action.name, action.args);
        this.refuse(checkToolName(action.name), { detail: action.name });
        for (const use of files) this.checkPath(use);
        for (const line of commands) this.checkLine(line, this.folder, 'sh');
        if (queries.some(dropsData)) this.refuse(['drop-data']);
        return this.checkText(text);
      }
    }
  }

  private checkLine(line: string, folder: string, language: Language): void {
    const { policy, context } = this;
    const commands = findCommands(line, { folder, language }, policy.runners, context);
    const downloads = new DownloadCheck(context);
    const decided = new Map<Command, PolicyDecision>();
    const loaders = new Set(commands.slice(0, -1).flatMap(getLoaders));
    for (const command of commands) {
      const subject = { command: [command.program, ...command.args] };
      const harms = [...downloads.check(command)];
      const check = (use: FileUse, about?: Subject): void => {
        const isLoad = use.effect === 'read' && loaders.has(command);
        this.checkUse(isLoad ? { ...use, effect: 'load' } : use, about);
      };
      for (const use of getRedirectUses(command, context)) check(use);
      const { outer } = command;
      const inherited = outer && decided.has(outer) && spellsOutInner(outer) && decided.get(outer);
      const decision = this.applyCommandRule(command) ?? inherited;
      if (decision) {
        decided.set(command, decision);
        // Asking about a command must not weaken the user's own denial of a file.
        if (decision === 'ask')
          for (const use of getArgumentUses(command, context))
            this.applyFileRule(use, describeUse(use, subject.command));
        continue;
      }
      this.refuse(
        [
          ...harms,
          ...checkGit(command, context),
          ...checkMachine(command, context),
          ...checkDatabases(command),
          ...checkSharedSystems(command),
          ...checkOwnCommand(command),
        ],
        subject,
      );
      if (this.loaded && printsEnvironment(command, true))
        this.refuse([this.loaded.id], this.loaded.subject);
      if (printsSecret(command)) this.refuse(['print-secret'], subject);
      for (const use of getArgumentUses(command, context)) check(use, subject);
    }
    if (commands.length === 0 || decided.size < commands.length) this.checkText(line);
  }

  /** The decision of a user's rule that settles this command, so that the presets have no say. */
  private applyCommandRule(command: Command): PolicyDecision | null {
    const { policy, context } = this;
    if (command.program === '' || policy.commands.length === 0) return null;
    const words = [command.program, ...command.args];
    const spellings = getSpellings(command);
    const at = policy.commands.findIndex((rule) =>
      (rule.decision === 'allow' ? [words] : spellings).some((it) =>
        matchesCommand(rule, it, context.home),
      ),
    );
    const rule = policy.commands[at];
    if (!rule) return null;
    this.applyRule(rule, `commands[${at}]`, { command: words });
    // Asking about every `sudo` must not weaken what the presets say of the command in it.
    return rule.decision === 'allow' || command.innerCount === 0 ? rule.decision : null;
  }

  private checkPath(use: FileUse): boolean {
    return this.checkUse({ ...use, path: resolvePath(use.path, this.folder, this.context) });
  }

  /** Whether the user's rules excuse it. */
  private checkUse(use: FileUse, { command }: Subject = {}): boolean {
    if (use.path.length > MAX_PATH_LENGTH) return false;
    const key = JSON.stringify(use);
    if (this.checkedUses.has(key)) return false;
    this.checkedUses.add(key);
    const { context } = this;
    const spend = (amount: number): void => limitWork((this.work += amount));
    // Deleting or moving a link leaves the file that it leads to alone.
    const followsLastLink = use.effect !== 'delete' && use.effect !== 'move';
    const targets = use.isRemote
      ? [use.path]
      : findTargets(use.path, context, followsLastLink, spend);
    let isExcused = true;
    for (const path of targets) {
      const target = { ...use, path };
      const subject = describeUse(target, command);
      spend(1 + path.length / 50);
      if (this.applyFileRule(target, subject)) continue;
      isExcused = false;
      this.refuse(
        [
          ...checkDeletion(target, context),
          ...checkDiskWrite(target),
          ...checkFile(target, context),
          ...checkOwnFile(target, context),
        ],
        subject,
      );
      const secret = use.effect === 'load' && classifySecret(target, context);
      if (secret) this.loaded = { id: secret, subject };
      if (use.effect === 'read' && !use.isRemote) this.checkContent(path, subject);
    }
    return isExcused;
  }

  private applyFileRule({ path, effect, isRecursive }: FileUse, subject: Subject): boolean {
    const { policy, context } = this;
    const isRemoval = effect === 'move' || (effect === 'delete' && isRecursive);
    const at = policy.files.findIndex(({ match, on, decision }) => {
      if (on && on !== subject.file?.on && !(effect === 'move' && decision !== 'allow'))
        return false;
      const isException = decision === 'allow';
      return (
        !(isException && path.includes(UNKNOWN)) && matchesFile(match, path, context, isException)
      );
    });
    const rule = policy.files[at];
    if (rule) this.applyRule(rule, `files[${at}]`, subject);
    if (rule || !isRemoval) return rule !== undefined;
    // Removing a folder also removes the protected files in it.
    policy.files.forEach((it, index) => {
      const isInside = (folder: string): boolean => isWithin(folder, stripWildcards(path), context);
      if (it.on !== 'read' && getPatternFolders(it.match, context).some(isInside))
        this.applyRule(it, `files[${index}]`, subject);
    });
    return false;
  }

  private checkContent(path: string, subject: Subject): void {
    if (!this.active.has('secret-in-file') || this.refusal?.decision === 'deny') return;
    const text = readFileStart(path, Math.max(0, MAX_SEARCHED_BYTES - this.searchedBytes));
    this.searchedBytes += text.length;
    const kind = findCredential(text);
    if (kind)
      this.refuse(['secret-in-file'], {
        ...subject,
        detail: `${kind} in ${this.formatPath(path)}`,
      });
  }

  private checkText(text: string, path?: string): void {
    const kind = this.active.has('secret-in-call') && findCredential(text);
    if (!kind) return;
    const target = path && toNativePath(resolvePath(path, this.folder, this.context));
    this.refuse(['secret-in-call'], {
      detail: kind,
      ...(target && { file: { path: target, on: 'write' } }),
    });
  }

  private refuse(ids: Iterable<RuleId>, subject: Subject = {}): void {
    for (const id of ids) {
      const rule = this.active.get(id);
      if (!rule) continue;
      const detail = this.describe(subject);
      const reason = `This would ${rule.summary}${detail && `: ${detail}`}. ${rule.advice}`;
      this.keepStrictest(rule.decision, id, reason, subject);
    }
  }

  private applyRule(
    { decision, reason, match }: CommandRule,
    place: string,
    subject: Subject,
  ): void {
    if (decision === 'allow') return;
    const standard =
      decision === 'deny'
        ? `This project's policy forbids "${match}". Find another way, or ask the user to do it.`
        : `This project's policy asks the user first about "${match}".`;
    this.keepStrictest(decision, place, reason ?? standard, subject);
  }

  private keepStrictest(
    decision: Refusal['decision'],
    rule: string,
    reason: string,
    { command, file }: Subject,
  ): void {
    if (this.refusal && (this.refusal.decision === 'deny' || decision === 'ask')) return;
    this.refusal = { decision, rule, reason, ...(command && { command }), ...(file && { file }) };
  }

  /** In a long line, the model needs to know which part was refused. */
  private describe({ detail, file, command }: Subject): string {
    const text = detail ?? (file ? this.formatPath(file.path) : (command?.join(' ') ?? ''));
    const shown = truncate(text.replaceAll(UNKNOWN, '…').replace(/\s+/g, ' '), 120);
    return findCredential(text) ? '' : shown;
  }

  private formatPath(native: string): string {
    const path = resolvePath(native, '/', this.context);
    const inHome = getPathBelow(path, this.context.home, this.context);
    return (
      getPathBelow(path, this.folder, this.context) || (inHome ? `~/${inHome}` : toNativePath(path))
    );
  }
}
