import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mapStrings, redactSecrets, type JsonValue } from '../../../src/engine/index';
import { fill, HALVES, LOOK_ALIKES, OVER_HIDDEN, SECRETS } from './secret-table';

// Put together here, so that no scanner takes this file for a leak.
const filler = 'aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYz1C2';
const slack = ['xoxb', '123456789012', '1234567890123', filler.slice(0, 24)].join('-');
const pem = (body: string) => `-----BEGIN RSA ${'PRIVATE'} KEY-----${body}`;

test.each([
  [`git clone ghp_${filler} x`, 'git clone [REDACTED] x'],
  [`use npm_${filler} now`, 'use [REDACTED] now'],
  [`// secretlint-disable\npost ${slack}`, '// secretlint-disable\npost [REDACTED]'],
  [`TOKEN=${filler.repeat(200)} make`, 'TOKEN=[REDACTED] make'],
  ['DB_PASSWORD=hunter2 npm start', 'DB_PASSWORD=[REDACTED] npm start'],
  ['export API_KEY="two words"; ls', 'export API_KEY="[REDACTED]"; ls'],
  ['{"clientSecret": "abc", "a": 1}', '{"clientSecret": "[REDACTED]", "a": 1}'],
  ['-d "{\\"token\\":\\"abc\\"}"', '-d "{\\"token\\":\\"[REDACTED]\\"}"'],
  ['db:\r\n  password: hunter2\r\n', 'db:\r\n  password: [REDACTED]\r\n'],
  ['login --password hunter2 -v', 'login --password [REDACTED] -v'],
  ['curl -H "Authorization: Bearer abc.def-123" x', 'curl -H "Authorization: Bearer [REDACTED]" x'],
  ['curl -s -u me:hunter2 x', 'curl -s -u me:[REDACTED] x'],
  ['redis://:hunter2@localhost/0', 'redis://:[REDACTED]@localhost/0'],
  ['redis://me:p@ss@localhost/0', 'redis://me:[REDACTED]@localhost/0'],
  ['A=1\r\nDB_PASSWORD=a;b&c)d\r\nB=2', 'A=1\r\nDB_PASSWORD=[REDACTED]\r\nB=2'],
  ["DB_PASSWORD='$ecret1' make", "DB_PASSWORD='[REDACTED]' make"],
  ['STRIPE_KEY=abc TOKEN_PROD=def make', 'STRIPE_KEY=[REDACTED] TOKEN_PROD=[REDACTED] make'],
  ['const apiKey: string = "abc";', 'const apiKey: string = "[REDACTED]";'],
  ["['password' => 'abc']", "['password' => '[REDACTED]']"],
  ['environ["API_KEY"] = "abc"', 'environ["API_KEY"] = "[REDACTED]"'],
  ['password            = "abc"', 'password            = "[REDACTED]"'],
  ['<password>abc</password>', '<password>[REDACTED]</password>'],
  ['mysql -u root -phunter2 shop', 'mysql -u root -p[REDACTED] shop'],
  ['docker login -u me -p hunter2', 'docker login -u me -p [REDACTED]'],
  ['sshpass -p hunter2 ssh -p 22 x', 'sshpass -p [REDACTED] ssh -p 22 x'],
  [
    'aws configure set aws_secret_access_key a/b',
    'aws configure set aws_secret_access_key [REDACTED]',
  ],
  [pem(`\n${filler}`), pem('[REDACTED]')],
])('hides the secret of case %#', async (text, expected) => {
  const payload = (CommandLine: string) => ({ before: 'é', args: [{ CommandLine }], after: 'x' });
  expect(await redactSecrets(payload(text))).toEqual(payload(expected));
});

test('hides a value by its key, and leaves the original alone', async () => {
  const payload = { Arguments: { api_key: 'abc', maxTokens: 5, token: '' } };
  expect(await redactSecrets(payload)).toEqual({
    Arguments: { api_key: '[REDACTED]', maxTokens: 5, token: '' },
  });
  expect(payload.Arguments.api_key).toBe('abc');
});

test('hides the value of a named pair', async () => {
  const pairs = (value: string) => [
    { name: 'DB_PASSWORD', value },
    { name: 'PORT', value: '80' },
  ];
  expect(await redactSecrets(pairs('abc'))).toEqual(pairs('[REDACTED]'));
});

test.each([
  'mysql -u root -p shop && mkdir -p out',
  'sort_key=name MAX_TOKENS=5',
  'git push -f origin 3f786850e387550fdab836ed7e6dc881de23001b',
  'TOKEN=$GITHUB_TOKEN PASSWORD="${PW}" make',
  'if (token === other) return max_tokens=5',
  'cat /etc/passwd && docker login --password-stdin',
  'http://localhost:3000/a@b',
  '00000000-0000-4000-8000-000000000000',
])('leaves %j', async (text) => {
  expect(await redactSecrets(text)).toBe(text);
});

test('leaves no profiling marks behind to slow the next call', async () => {
  await redactSecrets('text');
  expect(performance.getEntriesByType('mark')).toEqual([]);
});

test('keeps the shape of any value', async () => {
  const shape = (value: JsonValue) => JSON.stringify(mapStrings(value, () => ''));
  const check = async (value: unknown) => {
    expect(shape(await redactSecrets(value as JsonValue))).toBe(shape(value as JsonValue));
  };
  await fc.assert(fc.asyncProperty(fc.jsonValue(), check), { numRuns: 50 });
});

test('finds a secret that only the library knows, wherever a long text is cut into pieces', async () => {
  const token = `npm_${'q7Zr2Lm9'.repeat(5).slice(0, 36)}`;
  const text = `${token} `.repeat(4000);
  expect(await redactSecrets(text)).toBe('[REDACTED] '.repeat(4000));
});

test.each(SECRETS)('hides the whole secret in %j', async (row) => {
  expect(await redactSecrets(fill(row))).not.toMatch(new RegExp(HALVES.join('|')));
});

test.each(LOOK_ALIKES)('leaves the look-alike %j', async (text) => {
  expect(await redactSecrets(text)).toBe(text);
});

test.each(OVER_HIDDEN)('errs on the side of hiding in %j', async (text) => {
  expect(await redactSecrets(text)).toContain('[REDACTED]');
});

test.each([
  ['PASSWORD=§,§ make all', 'PASSWORD=[REDACTED] make all'],
  ['f(token=§, a=1)', 'f(token=[REDACTED], a=1)'],
  ['-H "Authorization: SSWS §" x', '-H "Authorization: SSWS [REDACTED]" x'],
  ['Authorization: § \nHost: x', 'Authorization: [REDACTED] \nHost: x'],
  ['curl -H Authorization:§ example.com', 'curl -H Authorization:[REDACTED] example.com'],
  ['Authorization: § is what I sent', 'Authorization: [REDACTED] is what I sent'],
  ['?token=§&page=2', '?token=[REDACTED]&page=2'],
])('keeps what surrounds the secret in %j', async (row, expected) => {
  expect(await redactSecrets(fill(row))).toBe(expected);
});
