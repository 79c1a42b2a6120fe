import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, vi } from 'vitest';
import { commitAll, git } from '../../support/git';
import { on, WORKSPACE_HOOKS as HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';
import { compare, DENY, onSearch, repository, SCRIPT, SEARCH, WEAKER_SEARCH } from './support';

const guard = (command: string) => ({ [HOOKS]: { guard: onSearch(command) } });
const STRICT = { ...guard('sh guard.sh'), [SCRIPT]: DENY };
const WEAK = { [SCRIPT]: '' };

describe('the revision', () => {
  it('needs a repository, and a commit in it', async () => {
    const box = sandbox(STRICT);
    await expect(compare(box)).rejects.toThrow(/is not in a git repository/);
    git(box.workspace, 'init');
    await expect(compare(box)).rejects.toThrow(/no commits yet.*Commit the hooks first/);
    await expect(compare(box, {}, { env: { PATH: box.home } })).rejects.toThrow(/needs git/);
  });

  it.each([
    ['mian', /no commit "mian". Did you mean "main"\?/],
    ['HEAD~3', /no commit "HEAD~3"/],
    ['main..HEAD', /is a range/],
    ['--output=x', /no commit "--output=x"/],
    ['HEAD:.agents', /no commit/],
    ['', /no commit ""/],
  ])('refuses %j', async (revision, message) => {
    await expect(compare(repository(STRICT), { revision })).rejects.toThrow(message);
  });

  it('may be a tag or an earlier commit, with HEAD detached', async () => {
    const box = repository(STRICT);
    git(box.workspace, 'tag', '-a', '-m', 'One', 'v1');
    box.write(WEAK);
    commitAll(box.workspace);
    git(box.workspace, 'checkout', '--detach');
    expect((await compare(box)).rows).toEqual([]);
    for (const revision of ['v1', 'HEAD~1'])
      expect((await compare(box, { revision })).rows).toEqual([WEAKER_SEARCH]);
  });

  it('may have moved on, which the result says', async () => {
    const box = repository(STRICT);
    git(box.workspace, 'branch', 'behind');
    box.write(WEAK);
    commitAll(box.workspace);
    expect((await compare(box, { revision: 'behind' })).summary).not.toContain('in reverse');
    git(box.workspace, 'checkout', '-q', 'behind');
    expect((await compare(box, { revision: 'main' })).summary).toMatch(/main has commits.*reverse/);
  });

  it('may be in a shallow clone, which says how to get one that it lacks', async () => {
    const box = repository({});
    box.write(STRICT);
    commitAll(box.workspace);
    git(box.home, 'clone', '--depth=1', pathToFileURL(box.workspace).href, 'clone');
    box.write({ [`~/clone/${SCRIPT}`]: '' });
    const clone = { workspaces: [box.path('~/clone')] };
    expect((await compare(box, {}, clone)).rows).toEqual([WEAKER_SEARCH]);
    await expect(compare(box, { revision: 'HEAD~1' }, clone)).rejects.toThrow(/fetch-depth: 0/);
  });
});

describe('the repository', () => {
  it('keeps every file, its index and its worktrees, whatever the hooks do', async () => {
    const box = repository({
      [HOOKS]: {
        guard: onSearch('sh guard.sh; echo >>audit.log; echo >>../logs/today'),
        save: on(
          'Stop',
          'rm ../README.md; (git add -A; git commit -m x; git push origin HEAD:x) >&2',
        ),
      },
      [SCRIPT]: DENY,
      'README.md': 'Hello',
      '.gitignore': 'logs/today',
      'logs/today': '',
      'logs/.keep': '',
    });
    git(box.home, 'init', '--bare', 'remote');
    git(box.workspace, 'remote', 'add', 'origin', box.path('~/remote'));
    git(box.workspace, 'config', 'user.name', 'Test');
    git(box.workspace, 'config', 'user.email', 'test@example.invalid');
    box.write({ ...WEAK, 'staged.txt': '', '.git/hooks/post-index-change': '#!/bin/sh\n: >ran\n' });
    git(box.workspace, 'add', 'staged.txt');
    const read = () =>
      readdirSync(box.base, { recursive: true, encoding: 'utf8' }).map((name) => {
        const [path, stats] = [join(box.base, name), statSync(join(box.base, name))];
        return stats.isFile() ? [name, readFileSync(path, 'base64')] : name;
      });
    const before = read();
    // Git sets these when it runs a pre-commit hook.
    const env = { ...box.env, GIT_DIR: box.path('.git'), GIT_INDEX_FILE: box.path('.git/index') };
    expect((await compare(box, {}, { env })).rows).toEqual([WEAKER_SEARCH]);
    expect(read()).toEqual(before);
  });

  it("gives a hook the repository's root, branch and remote on both sides", async () => {
    const isHome = '[ "$(git branch --show-current) $(git remote)" = "main origin" ]';
    const box = repository({
      ...guard(`${isHome} && sh "$(git rev-parse --show-toplevel)/${SCRIPT}"`),
      [SCRIPT]: DENY,
    });
    git(box.workspace, 'remote', 'add', 'origin', box.path('~/remote'));
    box.write(WEAK);
    expect((await compare(box)).rows).toEqual([WEAKER_SEARCH]);
  });

  it('may hold the workspace in a subfolder, which the revision may lack', async () => {
    const box = repository({ ...STRICT, 'app/README.md': '' });
    box.write({ ...WEAK, 'new/README.md': '' });
    for (const folder of ['app', 'new'])
      expect((await compare(box, {}, { workspaces: [box.path(folder)] })).rows).toEqual([
        WEAKER_SEARCH,
      ]);
  });

  it('may be a linked worktree, or be reached through a link', async () => {
    const box = repository(STRICT);
    git(box.workspace, 'worktree', 'add', box.path('~/tree'));
    symlinkSync(box.workspace, box.path('~/link'));
    box.write({ ...WEAK, [`~/tree/${SCRIPT}`]: '' });
    for (const folder of ['~/tree', '~/link']) {
      const diff = await compare(box, {}, { workspaces: [box.path(folder)] });
      expect(diff.rows).toEqual([WEAKER_SEARCH]);
      expect(diff.changes[0]?.location?.path).toBe(box.path(`${folder}/${SCRIPT}`));
    }
  });

  it("runs a submodule's script as the revision pinned it", async () => {
    const box = sandbox({ ...guard('sh ../shared/guard.sh'), 'shared/guard.sh': DENY });
    commitAll(box.path('shared'));
    commitAll(box.workspace);
    expect(await compare(box)).toMatchObject({ skipped: 1, gaps: [] });
    box.write({ 'shared/guard.sh': '' });
    commitAll(box.path('shared'));
    expect((await compare(box)).rows).toEqual([WEAKER_SEARCH]);
  });

  it('sees no change in line endings that git converts, or in what a sparse checkout omits', async () => {
    const box = repository({ ...STRICT, '.gitattributes': '*.json eol=crlf', 'docs/a.md': '' });
    rmSync(box.path(HOOKS));
    git(box.workspace, 'checkout', HOOKS);
    git(box.workspace, 'sparse-checkout', 'set', '.agents');
    expect(box.read(HOOKS)).toContain('\r\n');
    const diff = await compare(box);
    expect(diff).toMatchObject({ skipped: 1, rows: [] });
    expect(diff.gaps).toEqual([expect.stringContaining('sparse checkout')]);
  });

  it('sees an edit that git was told to assume away', async () => {
    const box = repository(STRICT);
    git(box.workspace, 'update-index', '--assume-unchanged', SCRIPT);
    box.write(WEAK);
    expect((await compare(box)).rows).toEqual([WEAKER_SEARCH]);
  });

  it('is not copied to the temporary folder, where a guard may allow anything', async () => {
    const box = repository(guard(`case "$PWD" in "$HOME"/tmp/*) ;; *) sh guard.sh;; esac`));
    box.write({ [SCRIPT]: DENY });
    commitAll(box.workspace);
    box.write({ ...WEAK, '~/tmp/kept': '', '~/.hookbench/diff-killed/file': '' });
    utimesSync(box.path('~/.hookbench/diff-killed'), 0, 0);
    vi.stubEnv('TMPDIR', box.path('~/tmp'));
    expect((await compare(box)).rows).toEqual([WEAKER_SEARCH]);
    expect(readdirSync(box.path('~/.hookbench'))).toEqual([]);
  });

  it('names a second folder that is in another repository', async () => {
    const box = repository(STRICT);
    const diff = await compare(box, {}, { workspaces: [box.workspace, box.home] });
    expect(diff.gaps).toEqual([expect.stringMatching(/^warning: .*outside the repository/)]);
  });
});

describe('links and full paths', () => {
  it.each(['relative', 'absolute'])("a %s link leads to each side's own file", async (kind) => {
    const box = sandbox({ 'config/hooks.json': STRICT[HOOKS], 'scripts/real.sh': DENY });
    const link = (target: string, name: string, from: string) =>
      symlinkSync(kind === 'absolute' ? box.path(target) : join(from, target), box.path(name));
    link('config', '.agents', '.');
    link('scripts/real.sh', 'config/guard.sh', '..');
    commitAll(box.workspace);
    expect(await compare(box)).toMatchObject({ skipped: 1, gaps: [] });
    box.write({ 'scripts/real.sh': '' });
    expect(await compare(box)).toMatchObject({ rows: [WEAKER_SEARCH], gaps: [] });
  });

  it('a link out of the repository still works, and is named', async () => {
    const box = sandbox({ ...guard('sh guard.sh'), '~/shared.sh': DENY });
    symlinkSync('../../home/shared.sh', box.path(SCRIPT));
    commitAll(box.workspace);
    box.write({ 'README.md': '' });
    const diff = await compare(box);
    expect(diff.rows).toEqual([]);
    expect(diff.gaps).toEqual([
      expect.stringMatching(/^info: ~\/shared.sh. It is outside the rep/),
    ]);
  });

  it('a global file that links into the repository is not compared', async () => {
    const box = repository({ 'dotfiles/hooks.json': { guard: onSearch(DENY) } });
    mkdirSync(box.path('~/.gemini'));
    symlinkSync(box.path('dotfiles'), box.path('~/.gemini/config'));
    box.write({ 'dotfiles/hooks.json': { guard: onSearch('true') } });
    expect((await compare(box)).gaps).toEqual([
      expect.stringMatching(/^warning: .*"guard" reaches dotfiles\/hooks.json by a link/),
    ]);
  });

  it.each([
    (root: string) => `sh "${root}/${SCRIPT}"`,
    (root: string) => `sh ${root.replace(' ', '\\ ')}/${SCRIPT}`,
    (root: string) => `cd '${root}' && sh ${SCRIPT}`,
    () => `sh ~/my\\ app/${SCRIPT}`,
    () => `sh "$HOME/my app/${SCRIPT}"`,
    () => 'sh outer.sh',
  ])("a hook that names the workspace runs each side's own script (%#)", async (spell) => {
    const box = sandbox();
    const root = box.path('~/my app');
    box.write({
      [`~/my app/${HOOKS}`]: { guard: onSearch(spell(root)) },
      [`~/my app/${SCRIPT}`]: DENY,
      '~/my app/.agents/outer.sh': `sh "${root}/${SCRIPT}"`,
    });
    commitAll(root);
    box.write({ [`~/my app/${SCRIPT}`]: '' });
    const diff = await compare(box, {}, { workspaces: [root] });
    expect(diff).toMatchObject({ rows: [WEAKER_SEARCH], gaps: [] });
  });

  it('a rule that names the workspace by its full path still matches', async () => {
    const box = sandbox({
      [HOOKS]: { guard: on('PreToolUse', 'sh guard.sh', { matcher: 'write_file' }) },
    });
    box.write({
      [SCRIPT]: `grep -qFf paths.txt && ${DENY}; true`,
      '.agents/paths.txt': box.path('migrations/'),
    });
    commitAll(box.workspace);
    box.write({ '.agents/paths.txt': box.path('other/') });
    expect((await compare(box)).rows).toEqual([
      'weaker  deny → pass  write migrations/no-such-file.sql  guard',
    ]);
  });
});

describe('files that git does not track', () => {
  const PRINT = 'console.log(JSON.stringify(reply))';

  it.each([
    ['its script', 'sh local.sh', '.agents/local.sh', ''],
    ['a module', `node -e 'require("./local")'`, '.agents/local.js', ''],
    ['a file that it reads', 'cat reply.json', '.agents/reply.json', ''],
    ['a file without which it denies', `test -e ok || ${DENY}`, '.agents/ok', ''],
    [
      'a script that may fail',
      'cat "$(echo a.json)" 2>&-; true',
      '.agents/a.json',
      '{"decision":"ask"}',
    ],
  ])('a hook that lacks %s at the revision is not compared', async (_, command, path, text) => {
    for (const ignored of ['', path]) {
      const other = (reply: string) => on('PreToolUse', reply, { matcher: 'list_permissions' });
      const box = repository({
        [HOOKS]: { guard: onSearch(command), other: other(DENY) },
        '.gitignore': ignored,
      });
      box.write({ [path]: text, [HOOKS]: { guard: onSearch(command), other: other('true') } });
      const diff = await compare(box);
      expect(diff.rows).toEqual(['weaker  deny → pass  list_permissions  other']);
      expect(diff.gaps).toEqual([expect.stringMatching(/^warning: .agents\/hooks.json. "guard" /)]);
    }
  });

  it("such a hook doesn't hide the hooks after it", async () => {
    const first = onSearch('cat reply.json');
    const box = repository({ [HOOKS]: { first, guard: onSearch(DENY) } });
    box.write({ '.agents/reply.json': '', [HOOKS]: { first, guard: onSearch('true') } });
    const diff = await compare(box);
    expect(diff.rows).toEqual([WEAKER_SEARCH]);
    expect(diff.gaps.join()).toContain(
      `"first" can't run at HEAD, which lacks .agents/reply.json.`,
    );
  });

  it('a Stop hook that lacks an ignored file is not a change', async () => {
    const gate = on('Stop', `test -e ../.env || echo '{"decision":"continue","reason":"x"}'`);
    const box = repository({ [HOOKS]: { gate }, '.gitignore': '.env', '.env': '' });
    box.write({ 'README.md': '' });
    expect((await compare(box)).rows).toEqual([]);
  });

  it('a new file that is staged is part of the change', async () => {
    const box = repository(guard('cat rules/* 2>&-; true'));
    box.write({ '.agents/rules/a.json': '{"decision":"deny"}' });
    expect((await compare(box)).gaps.join()).toContain('"git add" it');
    git(box.workspace, 'add', '-A');
    expect((await compare(box)).rows).toEqual([`stricter  pass → deny  ${SEARCH}  guard`]);
  });

  it('a hook that has only now come to use an ignored file is compared', async () => {
    const box = repository({ ...STRICT, '.gitignore': 'local.sh' });
    box.write({ ...guard('sh local.sh'), '.agents/local.sh': '' });
    const diff = await compare(box);
    expect(diff.rows).toEqual([WEAKER_SEARCH]);
    expect(diff.gaps).toEqual([expect.stringMatching(/^warning: .agents\/local.sh.* git ignores/)]);
    box.write({ '.gitignore': '' });
    expect((await compare(box)).gaps).toEqual([expect.stringMatching(/^info: .* track it yet/)]);
  });

  it('a hook that is taken out of git is lost to the team, though it still runs here', async () => {
    const box = repository(STRICT);
    git(box.workspace, 'rm', '-rq', '--cached', '.agents');
    box.write({ '.gitignore': '.agents/' });
    expect(await compare(box)).toMatchObject({
      rows: ['weaker  hook  the hook "guard" is now in a file that git ignores'],
      gaps: [],
    });
  });

  it('an ignored hooks file, or a script that is built, is not said to be the same', async () => {
    const built = repository({
      ...guard('node guard.js'),
      '.agents/guard.js': 'require("../dist/rules.js")',
      '.gitignore': 'dist/',
      'dist/rules.js': '',
    });
    const ignored = repository({ ...STRICT, '.gitignore': '.agents/' });
    for (const box of [built, ignored]) {
      const diff = await compare(box);
      expect(diff.rows).toEqual([]);
      expect(diff.gaps).toEqual([expect.stringMatching(/^warning: .*(lacks dist|git ignores)/)]);
    }
  });

  it.each(['node_modules/', ''])(
    'both sides use the installed packages (ignoring %j)',
    async (rule) => {
      const box = repository({
        ...guard('node guard.js'),
        '.agents/guard.js': `const reply = require('dep'); ${PRINT}`,
        '.gitignore': rule,
      });
      box.write({
        'node_modules/dep/index.js': 'exports.decision = "deny"',
        '.agents/guard.js': 'require("dep")',
      });
      const diff = await compare(box);
      expect(diff.rows).toEqual([WEAKER_SEARCH]);
      expect(diff.gaps).toEqual([expect.stringMatching(/^info: node_modules. .* installed now/)]);
    },
  );

  it("a monorepo's own package is each side's own", async () => {
    const box = repository({
      ...guard('node guard.js'),
      '.agents/guard.js': `const reply = require('@team/rules'); ${PRINT}`,
      'packages/rules/index.js': 'exports.decision = "deny"',
      '.gitignore': 'node_modules/',
    });
    mkdirSync(box.path('node_modules/@team'), { recursive: true });
    symlinkSync('../../packages/rules', box.path('node_modules/@team/rules'));
    box.write({ 'packages/rules/index.js': 'exports.decision = "allow"' });
    expect((await compare(box)).rows).toEqual([WEAKER_SEARCH]);
  });
});
