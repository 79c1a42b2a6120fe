// The features answer with snippets, Markdown and code action literals. The protocol makes each of
// those optional, so these functions reduce an answer to what the editor declared.
import {
  CompletionItemKind,
  InsertTextFormat,
  MarkupContent,
  MarkupKind,
  type ClientCapabilities,
  type CodeAction,
  type CodeLens,
  type Command,
  type CompletionItem,
  type Hover,
} from 'vscode-languageserver';
import { COMMANDS } from './commands';
import { toPlainText } from './markdown';

/** An escaped character, a whole tab stop or choice, or either end of a placeholder. */
const SNIPPET_TOKEN = /\\([$}\\])|\$\d+|\$\{\d+(?:\}|\|([^,|]*)[^|]*\|\})|(\$\{\d+:)|(\})/g;

export function adaptCompletion(item: CompletionItem, editor: ClientCapabilities): CompletionItem {
  const { completionItem: support, completionItemKind } = editor.textDocument?.completion ?? {};
  const { kind, documentation, insertText, textEdit } = item;
  const adapted = { ...item };
  // An editor that lists no kinds knows only those of the protocol's first version.
  if (kind && kind > CompletionItemKind.Reference && !completionItemKind?.valueSet) {
    delete adapted.kind;
  }
  if (MarkupContent.is(documentation) && !showsMarkdown(support?.documentationFormat)) {
    adapted.documentation = readAsPlainText(documentation);
  }
  if (item.insertTextFormat === InsertTextFormat.Snippet && !support?.snippetSupport) {
    adapted.insertTextFormat = InsertTextFormat.PlainText;
    if (insertText) adapted.insertText = expandSnippet(insertText);
    if (textEdit) adapted.textEdit = { ...textEdit, newText: expandSnippet(textEdit.newText) };
  }
  return adapted;
}

export function adaptHover(hover: Hover, editor: ClientCapabilities): Hover {
  if (showsMarkdown(editor.textDocument?.hover?.contentFormat)) return hover;
  const value = [hover.contents].flat().map(readAsPlainText).join('\n\n');
  return { ...hover, contents: { kind: MarkupKind.PlainText, value } };
}

/** An editor without code action literals gets commands, which ask the server to apply them. */
export function adaptCodeActions(
  actions: CodeAction[],
  editor: ClientCapabilities,
): (CodeAction | Command)[] {
  if (editor.textDocument?.codeAction?.codeActionLiteralSupport) return actions;
  return actions
    .filter(({ edit }) => !edit || editor.workspace?.applyEdit)
    .map(({ title, edit, command }) => ({
      title,
      command: COMMANDS.applyCodeAction,
      arguments: [{ edit, command }],
    }));
}

/** The server's own lenses work by asking the editor to apply an edit. */
export function adaptCodeLenses(lenses: CodeLens[], editor: ClientCapabilities): CodeLens[] {
  return editor.workspace?.applyEdit ? lenses : [];
}

function showsMarkdown(formats: MarkupKind[] | undefined): boolean {
  return formats?.includes(MarkupKind.Markdown) ?? false;
}

/** In a hover, a bare string is Markdown too. */
function readAsPlainText(content: string | { kind?: MarkupKind; value: string }): string {
  if (typeof content === 'string') return toPlainText(content);
  return content.kind === MarkupKind.Markdown ? toPlainText(content.value) : content.value;
}

/** The text that a snippet leaves when every placeholder keeps its default. */
export function expandSnippet(snippet: string): string {
  let openPlaceholders = 0;
  return snippet.replace(SNIPPET_TOKEN, (_, escaped, firstChoice, start, end) => {
    if (start) openPlaceholders++;
    else if (end && openPlaceholders === 0) return '}';
    else if (end) openPlaceholders--;
    return escaped ?? firstChoice ?? '';
  });
}
