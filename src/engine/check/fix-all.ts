// Works out the fixes that need no asking: those that a rule calls safe, and whose preview agrees.
import { assumeSavedAsUtf8 } from '../model/context';
import type { FileAction, FileReport, Fix, Finding } from '../model/finding';
import type { ConfigLocation, HookFile } from '../model/hook';
import { getSystem } from '../systems/registry';
import { formatCount } from '../text/format';
import { applyTextEdits, diffText, getEnd, type TextEdit } from '../text/span';
import { describeSurprises, getActionKey, getEditEffects, type EditEffect } from './edit-effects';
import type { OpenedFile } from './hook-set';
import { getRelatedFiles } from './related-files';
import { checkFile } from './report';

/** One fix can reveal another problem, so fixing repeats, up to this many times. */
const MAX_ROUNDS = 12;
const MAX_CONSEQUENCES = 3;

export interface AppliedFix {
  rule: string;
  hook: string | null;
  title: string;
}

export interface FixedText {
  text: string;
  /** The edits that turn the original text into `text`. */
  edits: TextEdit[];
  /** The changes outside the text, which the caller passes to `applyEdit`. */
  actions: FileAction[];
  applied: AppliedFix[];
  appliedByAction: Map<FileAction, AppliedFix>;
  /** The file as it will be. */
  after: OpenedFile;
  /** Why a fix that its rule calls safe was held back, or undefined if it wasn't. */
  findConsequence: ConsequenceFinder;
}

type ConsequenceFinder = (finding: Finding, fix: Fix) => string | undefined;

/**
 * Applies safe fixes to the file's text until none is left, and holds back those with a surprising
 * effect. Writes nothing. `impossible` are changes on disk that have been tried in vain.
 */
export async function fixAll(
  opened: OpenedFile,
  impossible: readonly FileAction[] = [],
): Promise<FixedText> {
  const related = getRelatedFiles(opened.set.files);
  const names = new Set(getNames(opened.file));
  const skipped = new Set(impossible.map(getActionKey));
  const finders: ConsequenceFinder[] = [];
  const findConsequence: ConsequenceFinder = (finding, fix) =>
    finders.reduce<string | undefined>((found, find) => found ?? find(finding, fix), undefined);
  const isAllowed = (finding: Finding, fix: Fix): boolean =>
    fix.isSafe &&
    !fix.actions?.some((action) => skipped.has(getActionKey(action))) &&
    !findConsequence(finding, fix);
  for (;;) {
    const files = related.select(opened.file, names);
    const before = await reload(opened, opened.file.text, [], files);
    const fixed = await applyInRounds(before, isAllowed);
    // A name that a fix made up may be taken in a plugin that wasn't loaded.
    getNames(fixed.after.file).forEach((name) => names.add(name));
    if (related.select(opened.file, names).length > files.length) continue;
    const effects = getEditEffects(before.set, fixed.after.set, fixed.actions);
    const surprises = effects.filter(({ isSurprising }) => isSurprising);
    const blame = BLAME[finders.length];
    if (surprises.length === 0 || !blame) return { ...fixed, findConsequence };
    finders.push(blame(surprises, before.file));
  }
}

/** Ways to tell which fixes cause the effects. Each is tried if those before it miss one. */
const BLAME: ((effects: EditEffect[], file: HookFile) => ConsequenceFinder)[] = [
  (effects, { loads }) => {
    if (!loads) {
      const consequence = `Once the file loads, ${summarize(effects)}`;
      return ({ effect }) => (effect === 'file-dropped' ? consequence : undefined);
    }
    const byHook = groupByHook(effects);
    return ({ hook }, { edits }) =>
      summarize(
        byHook
          .get(hook)
          ?.filter(({ handler }) =>
            edits.some(({ content }) => content.includes(JSON.stringify(handler?.command ?? ''))),
          ),
      );
  },
  (effects) => {
    const byHook = groupByHook(effects);
    return ({ hook }) => summarize(byHook.get(hook));
  },
  (effects) => {
    const consequence = summarize(effects);
    return () => consequence;
  },
];

function groupByHook(effects: readonly EditEffect[]): Map<string | null, EditEffect[]> {
  const groups = new Map<string | null, EditEffect[]>();
  for (const effect of effects) {
    if (!groups.get(effect.hook.name)?.push(effect)) groups.set(effect.hook.name, [effect]);
  }
  return groups;
}

function summarize(effects: readonly EditEffect[] = []): string | undefined {
  const messages = describeSurprises(effects);
  const rest = messages.splice(MAX_CONSEQUENCES).length;
  if (rest > 0) messages.push(`The same goes for ${formatCount(rest, 'other')}.`);
  return messages.join(' ') || undefined;
}

function getNames({ hooks }: HookFile): string[] {
  return hooks.map(({ name }) => name);
}

/** The report, in which a fix that `fixAll` holds back is not safe, and has its consequence. */
export async function reviewFixes(opened: OpenedFile, report: FileReport): Promise<FileReport> {
  if (!report.findings.some(hasSafeFix)) return report;
  const { findConsequence } = await fixAll(opened);
  const findings = report.findings.map((finding) => ({
    ...finding,
    fixes: finding.fixes.map((fix) => {
      const consequence = fix.isSafe && findConsequence(finding, fix);
      return consequence ? { ...fix, isSafe: false, consequence } : fix;
    }),
  }));
  return { ...report, findings };
}

export interface HeldFix {
  path: string;
  finding: Finding;
  fix: Fix & { consequence: string };
}

/** The fixes of a reviewed report that have a consequence. One that serves several findings counts once. */
export function getHeldFixes({ path, findings }: FileReport): HeldFix[] {
  const held = new Map<unknown, HeldFix>();
  for (const finding of findings) {
    for (const { consequence, ...fix } of finding.fixes) {
      if (consequence && !held.has(fix.edits))
        held.set(fix.edits, { path, finding, fix: { ...fix, consequence } });
    }
  }
  return [...held.values()];
}

export function hasSafeFix({ fixes }: Finding): boolean {
  return fixes.some(({ isSafe }) => isSafe);
}

/** What to tell the user before this one fix is applied, or undefined if nothing will surprise. */
export async function previewFix(opened: OpenedFile, fix: Fix): Promise<string | undefined> {
  const { file, set } = opened;
  const { edits, actions = [] } = fix;
  const before = await reload(opened, file.text);
  const move = actions.find((it) => it.kind === 'move' && it.path === file.path);
  const moved = move?.kind === 'move' && getSystem(file.system).recognize(move.to, set.context);
  const text = applyTextEdits(file.text, edits);
  const others = before.set.files.filter(({ path }) => path !== file.path);
  const after = moved
    ? await reload({ file: moved, set }, text, actions, includeLocation(moved, others))
    : await reload(opened, text, actions);
  const surprises = summarize(getEditEffects(before.set, after.set, actions));
  return [surprises, fix.consequence].filter(Boolean).join(' ') || undefined;
}

/** A file that doesn't exist yet comes after the workspace's own, and before all others. */
export function includeLocation(
  location: ConfigLocation,
  found: readonly ConfigLocation[],
): readonly ConfigLocation[] {
  if (found.some(({ path }) => path === location.path)) return found;
  if (location.scope === 'workspace') return [location, ...found];
  const takesPrecedence = ({ scope }: ConfigLocation): boolean => scope === 'workspace';
  return [
    ...found.filter(takesPrecedence),
    location,
    ...found.filter((it) => !takesPrecedence(it)),
  ];
}

async function applyInRounds(
  opened: OpenedFile,
  isAllowed: (finding: Finding, fix: Fix) => boolean,
): Promise<Omit<FixedText, 'findConsequence'>> {
  const actions = new Map<string, FileAction>();
  const applied: AppliedFix[] = [];
  const appliedByAction = new Map<FileAction, AppliedFix>();
  let current = opened;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { file, set } = current;
    const allowed = checkFile(file, set).findings.flatMap((finding) => {
      const fix = finding.fixes.find((it) => isAllowed(finding, it));
      return fix ? [{ finding, fix }] : [];
    });
    const chosen = selectCompatibleFixes(allowed, file.text.length);
    const count = applied.length;
    for (const { finding, fix } of chosen) {
      const added = fix.actions?.filter((action) => !actions.has(getActionKey(action))) ?? [];
      if (fix.edits.length === 0 && added.length === 0) continue;
      const change = { rule: finding.rule, hook: finding.hook, title: fix.title };
      applied.push(change);
      for (const action of added) {
        actions.set(getActionKey(action), action);
        appliedByAction.set(action, change);
      }
    }
    if (applied.length === count) break;
    const edits = chosen.flatMap(({ fix }) => fix.edits);
    current = await reload(current, applyTextEdits(file.text, edits), [...actions.values()]);
  }
  const { text } = current.file;
  return {
    text,
    edits: diffText(opened.file.text, text),
    actions: [...actions.values()],
    applied,
    appliedByAction,
    after: current,
  };
}

/** Loads `locations` afresh, as if this file held `text` and the actions had set its encoding. */
async function reload(
  { file, set }: { file: ConfigLocation; set: OpenedFile['set'] },
  text: string,
  actions: readonly FileAction[] = [],
  locations: readonly ConfigLocation[] = set.files.filter(({ system }) => system === file.system),
): Promise<OpenedFile> {
  const unsaved = new Map(set.context.unsaved).set(file.path, text);
  const context = { ...set.context, unsaved, memo: new Map() };
  if (actions.some((action) => isEncodingChange(action, file)))
    assumeSavedAsUtf8(file.path, context);
  const files = await getSystem(file.system).load(locations, context);
  const loaded = files.find(({ path }) => path === file.path);
  if (!loaded) throw new Error(`${file.path} was not loaded`);
  return { file: loaded, set: { context, files } };
}

export function isEncodingChange(action: FileAction, { path }: ConfigLocation): boolean {
  return action.kind === 'save-as-utf8' && action.path === path;
}

interface SelectedFix {
  finding: Finding;
  fix: Fix;
}

/** Of fixes that overlap, the smaller goes first, and the other is found again in the next round. */
function selectCompatibleFixes(fixes: SelectedFix[], textLength: number): SelectedFix[] {
  const getSize = ({ fix }: SelectedFix): number =>
    fix.edits.reduce((sum, edit) => sum + edit.length, 0);
  const taken = new Uint8Array(textLength + 1);
  const getRange = (edit: TextEdit): Uint8Array =>
    taken.subarray(edit.offset, Math.max(getEnd(edit), edit.offset + 1));
  return fixes
    .sort((a, b) => getSize(a) - getSize(b))
    .filter(({ fix }) => {
      if (fix.edits.some((edit) => getRange(edit).includes(1))) return false;
      fix.edits.forEach((edit) => getRange(edit).fill(1));
      return true;
    })
    .sort((a, b) => a.finding.span.offset - b.finding.span.offset);
}
