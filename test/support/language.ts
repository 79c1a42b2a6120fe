import type { CompletionItem, MarkupContent, TextEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Context } from '../../src/engine/index';
import { expandSnippet } from '../../src/server/client-support';
import { openDataDocument, openDocument, getTextsByPath, toUri } from '../../src/server/document';
import { getCompletions } from '../../src/server/features/completion';
import { getDataCompletions, getDataHover } from '../../src/server/features/data-file';
import { getHover } from '../../src/server/features/hover';
import { readSettings } from '../../src/server/settings';
import { WORKSPACE_HOOKS } from './hooks';
import type { Sandbox } from './sandbox';

export const CURSOR = '‸';

/** Opens unsaved text, or a value as JSON, in which `‸` marks the cursor. */
export async function edit(
  box: Sandbox,
  content: string | object,
  {
    name = WORKSPACE_HOOKS,
    section = {},
    ...given
  }: { name?: string; section?: object } & Partial<Context> = {},
) {
  const marked = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
  const buffer = TextDocument.create(toUri(box.path(name)), 'json', 1, marked.replace(CURSOR, ''));
  const context = box.context({ ...given, unsaved: getTextsByPath([buffer]) });
  const document = (await openDocument(buffer, context))!;
  const position = buffer.positionAt(marked.indexOf(CURSOR));
  const settings = readSettings({ hookbench: section });
  const items = async () => getCompletions(document, position, settings);
  const apply = (edits: TextEdit[]) => TextDocument.applyEdits(buffer, edits);
  return {
    buffer,
    document,
    position,
    settings,
    apply,
    items,
    labels: async () => (await items()).toSorted(compareSortText).map(({ label }) => label),
    accept: async (label: string) =>
      apply(getEdits((await items()).find((item) => item.label === label)!)),
    hover: async () => {
      const contents = getHover(document, position)?.contents ?? null;
      return Array.isArray(contents) ? contents.join('\n') : (contents as MarkupContent)?.value;
    },
  };
}

/** As `edit`, for a project file or a policy. */
export async function editData(box: Sandbox, name: string, marked: string) {
  const buffer = TextDocument.create(toUri(box.path(name)), 'json', 1, marked.replace(CURSOR, ''));
  const context = box.context({ unsaved: getTextsByPath([buffer]) });
  const document = (await openDataDocument(buffer, context))!;
  const position = buffer.positionAt(marked.indexOf(CURSOR));
  const items = () => getDataCompletions(document, position);
  return {
    labels: () => items().map(({ label }) => label),
    accept: (label: string) => {
      const { range, newText } = items().find((item) => item.label === label)!.textEdit as TextEdit;
      return TextDocument.applyEdits(buffer, [{ range, newText: expandSnippet(newText) }]);
    },
    hover: () => (getDataHover(document, position)?.contents as MarkupContent | undefined)?.value,
  };
}

/** What an editor does on accepting it, with every placeholder left as it is. */
export function getEdits({ textEdit, additionalTextEdits = [], insertTextFormat }: CompletionItem) {
  const { range, newText } = textEdit as TextEdit;
  const expanded = newText.replace(/\$\{\d:((?:\\.|[^}])*)\}|\$\d/g, '$1').replaceAll('\\}', '}');
  return [...additionalTextEdits, { range, newText: insertTextFormat ? expanded : newText }];
}

function compareSortText(a: CompletionItem, b: CompletionItem) {
  return (a.sortText ?? '').localeCompare(b.sortText ?? '');
}
