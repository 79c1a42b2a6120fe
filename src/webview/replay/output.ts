// Draws a hook's output, in which each place in a file is a link.
import type { SourceLocation } from '../../engine/index';
import { createElement, type Child } from '../dom';
import type { LinkedText, Send } from './protocol';

/** Not a button, which couldn't wrap with the text around it, or be copied with it. */
export function renderLink(text: string, location: SourceLocation, send: Send): HTMLElement {
  const link = createElement('a', '', text);
  link.href = '#';
  link.title = `${location.path}:${location.line}`;
  link.addEventListener('click', (event) => {
    // The editor would otherwise follow the address, and scroll to the top.
    event.preventDefault();
    event.stopPropagation();
    send({ kind: 'open-file', path: location.path, location });
  });
  return link;
}

export function renderLinkedText({ text, links }: LinkedText, send: Send): Child[] {
  let end = 0;
  const parts = links.flatMap((link) => {
    const before = text.slice(end, link.span.offset);
    end = link.span.offset + link.span.length;
    return [before, renderLink(text.slice(link.span.offset, end), link, send)];
  });
  return [...parts, text.slice(end)];
}

export function renderField(title: string, ...content: Child[]): HTMLElement[] {
  return content[0] ? [createElement('dt', '', title), createElement('dd', '', ...content)] : [];
}
