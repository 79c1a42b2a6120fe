export * from './draft';
export {
  isUserTestFile,
  resolveTestFiles,
  listTestFiles,
  getTestFolder,
  getTestFolders,
  getUserTestFolder,
} from './find';
export * from './junit';
export * from './load';
export type {
  Expectation,
  HookTest,
  Mismatch,
  TestDefinition,
  TestFile,
  TestResult,
} from './model';
export { createTestEvent } from './payload';
export * from './probe/probe';
export * from './reach';
export * from './report';
export * from './run';
export * from './save';
