import { expect, test } from 'vitest';
import { getReply, rows, shell } from './support';

test.each(rows`
  cat main.go
  cat -n README.md "cmd/my tool/main.go"
  /bin/cat *.go | head
  cat < main.go
  go build && sudo cat main.go
  sh -c 'cat main.go'
  echo "$(cat main.go)"
  echo main.go | xargs cat
`)('steers away from %s', async (line) => {
  const reply = await getReply('steer', shell(line));
  expect(reply).toEqual({ decision: 'deny', reason: expect.stringContaining('instead') });
});

test.each(rows`
  cat go.mod
  cat main.go.txt
  cat README.md && go run main.go
  cat > main.go <<EOF⏎package main⏎EOF
  echo "cat main.go"
  concat main.go
`)('passes %s', async (line) => {
  expect(await getReply('steer', shell(line))).toBeUndefined();
});
