export { explore } from './explore.js';
export { packPaths, type Paths, unpackPaths } from './paths.js';
