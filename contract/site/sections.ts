import { UserError } from '../../support/errors.js';
import { splitPatterns } from '../page/patterns.js';

const MOST_SECTIONS = 50;
const MAX_LENGTH = 500;

/** Checks the patterns of an owner's sections, and gives each once. A line may hold several. */
export function parseSections(lines: readonly string[]): string[] {
  if (!Array.isArray(lines) || lines.some((line) => typeof line !== 'string'))
    throw new UserError('Give the sections as a list of patterns, such as ["/products/*"].');
  const patterns = [...new Set(lines.flatMap((line: string) => splitPatterns(line.trim())))].filter(Boolean);
  // A pattern knows no host, so `//shop.example/*` would take in every page.
  const wrong = patterns.find((pattern) => !/^\/(?!\/)/.test(pattern) || pattern.length > MAX_LENGTH);
  if (wrong !== undefined)
    throw new UserError(`The section "${wrong}" is not valid; give a path pattern such as /products/*.`);
  if (patterns.length > MOST_SECTIONS)
    throw new UserError(`A site may have up to ${MOST_SECTIONS} sections.`);
  return patterns;
}
