#!/usr/bin/env node
import Module from 'node:module';

// Node 22.8 and later can keep compiled code between runs. Only modules loaded after this gain.
(Module as { enableCompileCache?: () => unknown }).enableCompileCache?.();

// eslint-disable-next-line @typescript-eslint/no-require-imports
if (process.argv[2] === 'check') require('./run-check.js');
else void import('./run');
