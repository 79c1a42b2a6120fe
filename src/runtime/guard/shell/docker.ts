// Reads a line of Docker, or of a program with the same commands.
import type { GuardContext } from '../model';
import { resolvePath } from '../paths';
import type { Command } from './command';
import { Options } from './options';
import { isOneOf } from '../words';

export interface DockerCall {
  /** Such as "run", "volume rm" or "compose down". */
  action: string;
  options: Options;
}

const GLOBAL_VALUES =
  '-H --host -c --context --config -l --log-level -f --file -p --project-name --profile --env-file --project-directory';
const RUN_VALUES =
  '-a -c -e -h -l -m -p -u -v -w --add-host --cap-add --cap-drop --cpus --device --dns --entrypoint --env --env-file --expose --gpus --hostname --index --ipc --label --memory --memory-swap --mount --name --net --network --pid --platform --publish --pull --restart --security-opt --shm-size --tmpfs --ulimit --user --volume --volumes-from --workdir';
const GROUPS =
  /^(compose|container|image|volume|system|network|builder|buildx|stack|service|swarm)$/;

export function parseDocker({ name, args }: Command): DockerCall | null {
  if (!isOneOf(name, 'docker podman nerdctl docker-compose podman-compose')) return null;
  const skipOptions = (words: readonly string[]): string[] =>
    new Options(words, { values: GLOBAL_VALUES, stopsAtOperand: true }).operands;
  const [first = '', ...others] = name.endsWith('-compose')
    ? ['compose', ...args]
    : skipOptions(args);
  const [second = '', ...rest] = GROUPS.test(first) ? skipOptions(others) : ['', ...others];
  const action = `${first} ${second}`.trim().replace(/^container /, '');
  const startsCommand = /^(compose )?(run|exec|create)$/.test(action);
  const grammar = startsCommand ? { values: RUN_VALUES, stopsAtOperand: true } : {};
  return { action, options: new Options(rest, grammar) };
}

/** The folders of this machine that a new container is given. A named volume is none. */
export function getMounts(
  options: Options,
  folder: string,
  context: GuardContext,
): { inside: string; outside: string }[] {
  const volumes = options.getAll('-v --volume').map((it) => it.split(/(?<!^\w):/));
  const binds = options
    .getAll('--mount')
    .map((it) =>
      [/\b(?:source|src)=([^,]*)/, /\b(?:target|dst|destination)=([^,]*)/].map(
        (key) => key.exec(it)?.[1],
      ),
    );
  return [...volumes, ...binds].flatMap(([outside = '', inside]) =>
    inside && /^[./~]|^\w:/.test(outside)
      ? { inside, outside: resolvePath(outside, folder, context) }
      : [],
  );
}
