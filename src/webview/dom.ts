export type Child = Node | string | false | null | undefined;

/** Strings become text nodes, so that nothing a user or a hook wrote is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  return fill(node, ...children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

/** `name` is a codicon's. */
export function icon(name: string, className = ''): HTMLElement {
  const node = element('span', `codicon codicon-${name} ${className}`);
  node.ariaHidden = 'true';
  return node;
}

export function button(
  className: 'primary' | 'secondary' | 'link',
  onPress: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const node = element('button', className, ...children);
  node.addEventListener('click', onPress);
  return node;
}
