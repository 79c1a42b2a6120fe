import { expect, it } from 'vitest';
import { editData } from '../../support/language';
import { on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';

const PROJECT_FILE = '.agents/hookbench.json';
const editProject = (text: string) =>
  editData(
    sandbox({ [WORKSPACE_HOOKS]: { lint: on('Stop', 'true'), 'a$1}': on('Stop', 'true') } }),
    PROJECT_FILE,
    text,
  );

it("completes a project file's keys, rules and hooks", async () => {
  expect((await editProject('{"version": 1, ‸}')).labels()).toEqual(['agy', 'require', 'ignore']);
  expect((await editProject('{"ignore": [{"rule": "‸"}]}')).labels()).toEqual(
    expect.arrayContaining(['absolute-path', 'slow', 'required-hook']),
  );
  const required = await editProject('{"require": ["lint", ‸]}');
  expect(required.labels()).toEqual(['a$1}']);
  expect(required.accept('a$1}')).toBe('{"require": ["lint", "a$1}"]}');
});

it('explains a key, a rule and a required hook', async () => {
  expect((await editProject('{"req‸uire": []}')).hover()).toContain('must be active');
  expect((await editProject('{"require": ["li‸nt"]}')).hover()).toContain('**active**');
  expect((await editProject('{"ignore": [{"rule": "shadowed-‸hook"}]}')).hover()).toContain(
    'The same name in two files',
  );
});
