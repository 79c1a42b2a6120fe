// The command-line tests run the bundle that ships.
export { buildOnce as setup } from '../../scripts/build-once';
