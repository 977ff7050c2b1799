export type { Frame } from './context.js';
export { type RenderOptions, renderReport } from './document.js';
export { summarize } from './summary.js';
