import { readFileSync } from 'node:fs';

/** The style sheets beside a module, in the order of the cascade. The build copies them to where it runs. */
export function readStyles(moduleUrl: string, ...names: string[]): string {
  return names.map((name) => readFileSync(new URL(`${name}.css`, moduleUrl), 'utf8')).join('');
}
