import { join } from 'node:path';
import type { Context } from '../../../../model/context';
import { getDataFolder } from '../../../../text/paths';

/** The recorder's scripts build the same paths from the home folder, so the two must change together. */
export function getStorePaths({
  home,
}: Pick<Context, 'home'>): Record<'data' | 'recordings' | 'events' | 'limits' | 'state', string> {
  const data = getDataFolder(home);
  const recordings = join(data, 'recordings');
  return {
    data,
    recordings,
    events: join(recordings, 'v1'),
    limits: join(data, 'limits'),
    state: join(data, 'recorder.json'),
  };
}
