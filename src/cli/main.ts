#!/usr/bin/env node
import { loadBundle } from './bundles';

// For the build, which runs this program once.
export { saveBytecode } from './bundles';

loadBundle('./command-line.js');
