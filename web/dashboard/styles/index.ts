import { readStyles } from '../../../support/styles.js';

/** The bar on top, which the report's page wears too. */
export const HEADER_CSS = readStyles(import.meta.url, 'header');
export const PAGE_CSS = readStyles(
  import.meta.url,
  'layout',
  'forms',
  'sites',
  'explorer',
  'pickers',
  'traffic',
);
