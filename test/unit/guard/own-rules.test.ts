import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  formatCommandPattern,
  formatFilePattern,
  hidesCommandRule,
  hidesFileRule,
  matchesCommand,
  matchesFile,
} from '../../../src/runtime/guard/match';
import type { CommandRule, FileRule } from '../../../src/runtime/guard/model';
import { byRule, createGuard } from './decide-support';

const commands: CommandRule[] = [
  { match: 'git push origin scratch/*', decision: 'allow' },
  { match: 'npm|pnpm publish', decision: 'deny', reason: 'CI publishes.' },
  { match: 'rm /var/cache/app', decision: 'allow' },
  { match: 'rm ~/cache/*', decision: 'allow' },
  { match: 'sudo', decision: 'ask' },
  { match: 'make prod', decision: 'ask' },
  { match: 'git commit -n|--no-verify', decision: 'deny' },
  { match: 'ssh staging.invalid *', decision: 'allow' },
  { match: 'git reset --hard', decision: 'ask' },
  { match: 'cat *.go', decision: 'deny' },
  { match: 'deploy.sh|drizzle-kit|pip', decision: 'deny' },
  { match: 'bash', decision: 'allow' },
  { match: 'head', decision: 'ask' },
];
const files: FileRule[] = [
  { match: 'db/migrations/**', on: 'write', decision: 'ask' },
  { match: '.env.test', decision: 'allow' },
  { match: '*.sqlite', on: 'read', decision: 'deny' },
  { match: '/srv/scratch', decision: 'allow' },
  { match: 'bin', decision: 'allow' },
];

test.each(byRule`
  pass:
    git push -f origin scratch/x
    git push -f origin scratch/x scratch/y/z
    env A=1 git push -f origin scratch/x
    rm -rf /var/cache/app
    rm -rf /var/cache/app/
    rm -rf ~/cache/a $HOME/cache/b
    ls
    echo npm publish
    ssh staging.invalid rm -rf /srv/a
    git commit -am 'no -n here'
    cat db/migrations/1.sql .env.test app/.env.test
    touch other/db/migrations/1.sql
    rm a.sqlite
    rm -rf /srv/scratch/a
    cat > main.go
    yes | ssh staging.invalid rm -rf /srv/a
    pnpm add drizzle-kit
  git-force-push:
    git push -f origin scratch/x main
    git push -f origin scratch/x:main
    git push -f origin scratch/$X
    git push -f origin scratch/x; git push -f
    sudo git push -f
    ssh staging.invalid 'ls; git push -f'
    bash <<< 'git push -f'
    ssh staging.invalid <<< 'git push -f'
  delete-outside:
    rm -rf /var/cache/app /var/cache/other
    rm -rf ~/cache/../Documents
    rm -rf /srv/scratch/../a
    rm -rf /usr/local/bin
  change-hooks:
    git push origin scratch/x > .agents/hooks.json
  commands[1]:
    pnpm -r publish --tag next
    /usr/bin/npm publish
    yarn npm publish
    git clean -fd && sh -c 'npm publish'
    with-secrets --env ci -- npm publish
    ./bin/run task npm publish
  commands[4]:
    sudo ls
  commands[5]:
    make deploy --env=prod
  commands[6]:
    git commit -anm x
    git -c alias.c='commit -n' c
  commands[8]:
    git reset --hard
  commands[9]:
    cat < main.go
  commands[10]:
    sh scripts/deploy.sh prod
    pnpm --filter db drizzle-kit push
    pip3 install a
    uv pip install a
  files[0]:
    echo x > db/migrations/1.sql
    cd db && sed -i s/a/b/ MIGRATIONS/1.sql
    rm -rf db/migrations
    rm -rf db
    mv db old
  files[2]:
    sqlite3 data/a.sqlite
    cp /srv/a.sqlite .
    mv a.sqlite a.txt
    head a.sqlite
`)('%s: %s', (id, line) => {
  const runners = ['with-secrets --', './bin/run task'];
  expect(createGuard({ commands, files, runners }).ruleFor(line)).toBe(id);
});

test("a rule's reason is the user's, and only chosen presets apply", () => {
  const { judge, ruleFor } = createGuard({ presets: ['files'], commands });
  expect(judge('npm publish')).toMatchObject({ decision: 'deny', reason: 'CI publishes.' });
  expect(['git push -f', 'cat .env'].map(ruleFor)).toEqual(['pass', 'env-file']);
});

test('a pattern made from a command or a path matches it', () => {
  const word = fc.string({
    unit: fc.constantFrom(...'ab -*?|"\'~/.\\é[]{}(),!+@#$^'),
    maxLength: 6,
  });
  const places = { workspaces: ['/w'], home: '/h', platform: 'linux' as const };
  fc.assert(
    fc.property(fc.array(word), word, (args, name) => {
      const words = ['tool', ...args];
      const match = formatCommandPattern(words);
      expect(matchesCommand({ match, decision: 'allow' }, words), match).toBe(true);
      expect(matchesCommand({ match, decision: 'allow' }, [...words, 'more']), match).toBe(false);
      const path = `/w/a${name.replace(/[\\/]/g, '')}z`;
      const pattern = formatFilePattern(path, places);
      expect(
        [path, `${path}x`].map((it) => matchesFile(pattern, it, places)),
        pattern,
      ).toEqual([true, false]);
    }),
    { numRuns: 500 },
  );
});

test.each([
  ['deny git push', 'allow git push origin scratch/*', true],
  ['deny npm|pnpm publish', 'ask npm publish --tag', true],
  ['deny git push *', 'ask git push a*', true],
  ['allow git push a*', 'allow git push ab', true],
  ['deny npm publish', 'ask npm|pnpm publish', false],
  ['allow git push origin scratch/*', 'deny git push', false],
  ['allow git push', 'deny git push', false],
  ['deny git push a?', 'ask git push a*', false],
])('%s hides %s: %s', (earlier, later, hides) => {
  const toRule = (text: string) =>
    ({ decision: text.split(' ')[0], match: text.replace(/^\w+ /, '') }) as CommandRule;
  expect(hidesCommandRule(toRule(earlier), toRule(later))).toBe(hides);
});

test.each([
  ['db/**', 'db/migrations/*.sql', true],
  ['db', 'db/a', true],
  ['*.sql', 'db/**/*.sql', true],
  ['db/*.sql', 'db/**/*.sql', false],
  ['db/**', '*.sql', false],
  ['~/a', 'a/b', false],
])('the files %s hide %s: %s', (earlier, later, hides) => {
  const toRule = (match: string): FileRule => ({ match, decision: 'deny' });
  expect(hidesFileRule(toRule(earlier), toRule(later))).toBe(hides);
  expect(hidesFileRule({ ...toRule(earlier), on: 'read' }, toRule(later))).toBe(false);
});
