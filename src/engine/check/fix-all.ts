import type { FileAction, Fix, Finding } from '../model/finding';
import { getSystem } from '../systems/registry';
import { applyTextEdits, diffText, getEnd, type TextEdit } from '../text/span';
import type { OpenedFile } from './hook-set';
import { checkFile } from './report';

/** One fix can reveal another problem, so fixing repeats, up to this many times. */
const MAX_ROUNDS = 12;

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
}

/** Applies safe fixes to the file's text until none is left. Writes nothing. */
export async function fixAll(opened: OpenedFile): Promise<FixedText> {
  const actions = new Map<string, FileAction>();
  const applied: AppliedFix[] = [];
  let current = opened;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { file, set } = current;
    const chosen = selectCompatibleFixes(checkFile(file, set).findings, file.text.length);
    const edits = chosen.flatMap(({ fix }) => fix.edits);
    for (const { finding, fix } of chosen) {
      const known = actions.size;
      fix.actions?.forEach((action) => actions.set(`${action.kind} ${action.path}`, action));
      if (fix.edits.length === 0 && actions.size === known) continue;
      applied.push({ rule: finding.rule, hook: finding.hook, title: fix.title });
    }
    if (edits.length === 0) break;
    current = await reloadWithText(current, applyTextEdits(file.text, edits));
  }
  const { text } = current.file;
  return {
    text,
    edits: diffText(opened.file.text, text),
    actions: [...actions.values()],
    applied,
  };
}

/** Reloads the files of this file's system, as if this file held `text`. */
export async function reloadWithText({ file, set }: OpenedFile, text: string): Promise<OpenedFile> {
  const context = { ...set.context, unsaved: new Map(set.context.unsaved).set(file.path, text) };
  const locations = set.files.filter(({ system }) => system === file.system);
  const files = await getSystem(file.system).load(locations, context);
  return { file: files.find(({ path }) => path === file.path) ?? file, set: { context, files } };
}

interface SelectedFix {
  finding: Finding;
  fix: Fix;
}

/** Of fixes that overlap, the smaller goes first, and the other is found again in the next round. */
function selectCompatibleFixes(findings: readonly Finding[], textLength: number): SelectedFix[] {
  const getSize = ({ fix }: SelectedFix): number =>
    fix.edits.reduce((sum, edit) => sum + edit.length, 0);
  const taken = new Uint8Array(textLength + 1);
  const getRange = (edit: TextEdit): Uint8Array =>
    taken.subarray(edit.offset, Math.max(getEnd(edit), edit.offset + 1));
  return findings
    .flatMap((finding) => {
      const fix = finding.fixes.find(({ isSafe }) => isSafe);
      return fix ? [{ finding, fix }] : [];
    })
    .sort((a, b) => getSize(a) - getSize(b))
    .filter(({ fix }) => {
      if (fix.edits.some((edit) => getRange(edit).includes(1))) return false;
      fix.edits.forEach((edit) => getRange(edit).fill(1));
      return true;
    })
    .sort((a, b) => a.finding.span.offset - b.finding.span.offset);
}
