import type { CoreServices } from './core-services';
import type { ReplayController } from './replay/controller';
import type { HooksView } from './views/hooks-view';

/** The shared objects that `activate` creates and passes to each feature. */
export interface Services extends CoreServices {
  replay: ReplayController;
  tree: HooksView;
}
