import type * as vscode from 'vscode';
import type { CommandRegistry } from './commands/registry';
import type { HookEditor } from './hook-editor';
import type { HookStore } from './store/hook-store';

/** The services that exist first. The replay controller and the Hooks view are built on them. */
export interface CoreServices {
  extension: vscode.ExtensionContext;
  store: HookStore;
  commands: CommandRegistry;
  editing: HookEditor;
}
