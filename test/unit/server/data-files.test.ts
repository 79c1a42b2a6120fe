import { expect, it } from 'vitest';
import { parsePolicy } from '../../../src/runtime/guard/policy';
import { guardFiles, POLICY } from '../../support/policy-files';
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

const editPolicy = (text: string) => editData(sandbox(guardFiles({})), POLICY, text);

it("completes a policy's keys, rules, presets, ids and decisions", async () => {
  const labels = async (text: string) => (await editPolicy(text)).labels();
  expect(await labels('{"version": 1, "off": [], ‸}')).toEqual([
    'presets',
    'commands',
    'files',
    'runners',
  ]);
  expect(await labels('{"presets": ["self", "files", "‸"]}')).toEqual(['commands', 'secrets']);
  expect(await labels('{"off": ["git-‸"]}')).toContain('git-clean');
  expect(await labels('{"files": [{"decision": ‸}]}')).toEqual(['deny', 'ask', 'allow']);
  expect(await labels('{"files": [{"on": ‸}]}')).toEqual(['read', 'write']);
  for (const list of ['commands', 'files']) {
    const opened = await editPolicy(`{"version": 1, "${list}": [‸]}`);
    const rules = opened.labels().map((label) => parsePolicy(opened.accept(label)).problems);
    expect(rules).toEqual([[], [], []]);
  }
});

it("explains a preset's rule, and a pattern", async () => {
  expect((await editPolicy('{"off": ["git-cl‸ean"]}')).hover()).toMatch(/Asks about[^]*Passes/);
  expect((await editPolicy('{"commands": [{"match": "n‸pm"}]}')).hover()).toContain('in any order');
});
