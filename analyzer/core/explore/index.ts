export { packPaths, type Paths, unpackPaths } from './paths.js';
