import { expect, test } from 'vitest';
import { contributes } from '../../package.json';

const { commandPalette, ...otherMenus } = contributes.menus;
const ids = contributes.commands.map(({ command }) => command);

/** Alternatives, each a list of terms that must all hold. A comparison counts as one context key. */
function parseWhen(when: string): { key: string; isNegated: boolean }[][] {
  return when.split(' || ').map((alternative) =>
    alternative.split(' && ').map((term) => {
      const [, not, key] = /^(!?)([\w.]+(?: (?:=~|==|>) \S+)?)$/.exec(term) ?? [];
      if (!key) throw new Error(`This test can't evaluate "${when}"`);
      return { key, isNegated: not === '!' };
    }),
  );
}

const conditions = new Map(commandPalette.map(({ command, when }) => [command, parseWhen(when)]));
const contextKeys = new Set([...conditions.values()].flat(2).map(({ key }) => key));
contextKeys.delete('false');

function getShownCommands(trueKeys: readonly string[]): string[] {
  return ids.filter(
    (id) =>
      conditions
        .get(id)
        ?.some((terms) =>
          terms.every(({ key, isNegated }) => trueKeys.includes(key) !== isNegated),
        ) ?? true,
  );
}

const combinations = [...contextKeys].reduce<string[][]>(
  (found, key) => found.flatMap((keys) => [keys, [...keys, key]]),
  [[]],
);
const everShown = new Set(combinations.flatMap(getShownCommands));

test('the palette shows at most 18 commands, in every combination of context keys', () => {
  expect(conditions.size, 'a command has two palette entries').toBe(commandPalette.length);
  for (const keys of combinations) {
    expect(getShownCommands(keys).length, `with ${keys.join(', ')}`).toBeLessThanOrEqual(18);
  }
});

test.each(['cancelReplay', 'stopRecording', 'undoLastEdit'])(
  '%s shows only when it applies',
  (name) => {
    expect(getShownCommands([])).not.toContain(`hookbench.${name}`);
    expect(everShown).toContain(`hookbench.${name}`);
  },
);

test('"Add hook…" is the only way to add one from the palette', () => {
  const titles = contributes.commands.filter(({ command }) => everShown.has(command));
  expect(
    titles.map(({ title }) => title).filter((title) => /^(Add|Create|Import)/.test(title)),
  ).toEqual(['Add hook…']);
});

test('a command that the palette hides is in another menu', () => {
  const inMenus = Object.values(otherMenus).flatMap((menu) => menu.map(({ command }) => command));
  expect(ids.filter((id) => !everShown.has(id) && !inMenus.includes(id))).toEqual([]);
});
