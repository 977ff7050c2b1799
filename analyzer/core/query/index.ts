export { explore } from './explore.js';
export { packPaths, type Paths, pathsOf, unpackPaths } from './paths.js';
