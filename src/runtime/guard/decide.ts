// Decides a tool call: for each command and file the user's first matching rule, then the presets.
import { unescape } from 'node:querystring';
import { truncate } from '../../engine/text/format';
import { resolveRealPath } from '../../engine/text/paths';
import { findTargets, readFileStart } from './file-targets';
import { getPatternFolders, matchesCommand, matchesFile } from './match';
import type { Action, CommandRule, GuardContext, Policy, PresetRule, Refusal } from './model';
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
import { PRESET_RULES, type RuleId } from './rules';
import type { Command } from './shell/command';
import { getArgumentUses, getRedirectUses, type FileUse } from './shell/file-uses';
import type { Language } from './shell/interpreters';
import { findCommands } from './shell/walk';
import { readToolArguments } from './tool-arguments';
import { isOneOf } from './words';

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

class Judge {
  refusal: Refusal | null = null;
  private readonly active: ReadonlyMap<string, PresetRule>;
  private readonly folder: string;
  private readonly checkedUses = new Set<string>();
  private searchedBytes = 0;
  /** A protected file that an earlier command put into the environment. */
  private loaded: { id: RuleId; subject: Subject } | null = null;

  constructor(
    private readonly policy: Policy,
    private readonly context: GuardContext,
  ) {
    const isOn = ({ id, preset }: PresetRule): boolean =>
      policy.presets.includes(preset) && !policy.off.includes(id);
    this.active = new Map(PRESET_RULES.filter(isOn).map((rule) => [rule.id, rule]));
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
    const decided = new Set<Command>();
    for (const command of commands) {
      const subject = { command: [command.program, ...command.args] };
      const harms = [...downloads.check(command)];
      for (const use of getRedirectUses(command, context)) this.checkUse(use);
      // A rule for `sudo rm x` is also one for the `rm x` in it, but not for each part of `sh -c`.
      const { outer } = command;
      if (this.applyCommandRule(command) || (outer?.innerCount === 1 && decided.has(outer))) {
        decided.add(command);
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
      for (const use of getArgumentUses(command, context)) this.checkUse(use, subject);
    }
    if (commands.length === 0 || decided.size < commands.length) this.checkText(line);
  }

  /** Whether a rule of the user's settles this command, so that the presets have no say. */
  private applyCommandRule({ program, args, redirects, innerCount }: Command): boolean {
    if (program === '') return false;
    const command = [program, ...args];
    // To a rule that refuses, `cat < main.go` is `cat main.go`.
    const inputs = redirects.filter(({ mode }) => mode === 'read').map(({ path }) => path);
    const at = this.policy.commands.findIndex((rule) =>
      matchesCommand(
        rule,
        rule.decision === 'allow' ? command : [...command, ...inputs],
        this.context.home,
      ),
    );
    const rule = this.policy.commands[at];
    if (rule) this.applyRule(rule, `commands[${at}]`, { command });
    // Asking about every `sudo` must not weaken what the presets say of the command in it.
    return rule !== undefined && (rule.decision === 'allow' || innerCount === 0);
  }

  private checkPath(use: FileUse): boolean {
    return this.checkUse({ ...use, path: resolvePath(use.path, this.folder, this.context) });
  }

  /** Whether the user's rules excuse it. */
  private checkUse(use: FileUse, { command }: Subject = {}): boolean {
    const key = JSON.stringify(use);
    if (this.checkedUses.has(key)) return false;
    this.checkedUses.add(key);
    const { context } = this;
    const on = isOneOf(use.effect, 'read mention load') ? 'read' : 'write';
    // Deleting or moving a link leaves the file that it leads to alone.
    const followsLastLink = use.effect !== 'delete' && use.effect !== 'move';
    const targets = use.isRemote ? [use.path] : findTargets(use.path, context, followsLastLink);
    let isExcused = true;
    for (const path of targets) {
      const target = { ...use, path };
      const subject: Subject = { command, file: { path: toNativePath(path), on } };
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
      return matchesFile(match, path, context) && (decision !== 'allow' || !path.includes(UNKNOWN));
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
