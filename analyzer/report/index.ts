export type { Frame, TableName } from './context.js';
export { renderReport, type RenderOptions } from './document.js';
export { summarize } from './summary.js';
