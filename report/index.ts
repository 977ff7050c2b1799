export type { Frame, TableName } from './context.js';
export { type RenderOptions, renderReport } from './document.js';
export { summarize } from './summary.js';
