// The few helpers that both webviews build their pages with.
export type Child = Node | string | false | null | undefined;

/** Strings become text nodes, so that nothing a user or a hook wrote is ever read as markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  return setChildren(node, ...children);
}

export function setChildren<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

/** `name` is the name of a codicon. */
export function createIcon(name: string, className = ''): HTMLElement {
  const node = createElement('span', `codicon codicon-${name} ${className}`);
  node.ariaHidden = 'true';
  return node;
}

export function createButton(
  className: 'primary' | 'secondary' | 'link',
  onPress: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const node = createElement('button', className, ...children);
  node.addEventListener('click', onPress);
  return node;
}
