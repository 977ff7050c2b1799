import { patternFinder } from '../../../contract/page/patterns.js';
import { hashOf } from '../../../support/hash.js';
import { folderOf } from '../forecasters/colony/addresses.js';

/** Gives a hash of the pages that a page takes after: its section, or for a page in none, its folder. */
export function folderHasher(sections: readonly string[]): (page: string) => number {
  const find = patternFinder(sections);
  return (page) => hashOf(sections[find(page)] ?? folderOf(page)) | 0;
}
