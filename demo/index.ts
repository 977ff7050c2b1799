export * from './funnel.js';
export { generateSite, type SiteOptions } from './generate.js';
export { sampleSite } from './sample.js';
export * from './simulate.js';
export * from './site.js';
