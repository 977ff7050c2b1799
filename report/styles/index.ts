import { readStyles } from '../../support/styles.js';

export const THEME_CSS = readStyles(import.meta.url, 'theme');
export const REPORT_CSS = readStyles(import.meta.url, 'layout', 'parts', 'charts', 'media');
