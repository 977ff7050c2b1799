import type { z } from 'zod';
import { UserError } from '../../support/errors.js';
import { SETTINGS } from './settings.js';

export interface SettingProblem {
  /** The name of a setting, or `name`. */
  setting: string;
  /** In a list, the item at fault and its place. Among the parameters, that one's name. */
  item?: { key: number | string; text: string };
  /** What to give instead. */
  advice: string;
}

const settingNamed = (name: string) => SETTINGS.find((setting) => setting.name === name);

function inFlags({ setting, item, advice }: SettingProblem): string {
  const flag = settingNamed(setting)?.flag.split(' ')[0] ?? `The site's ${setting}`;
  return `${flag}${item ? ` ${JSON.stringify(item.text)}` : ''}: ${advice}`;
}

/** Its message names the flags. A form shows each problem beside its field instead. */
export class InvalidSettings extends UserError {
  constructor(readonly problems: SettingProblem[]) {
    super(problems.map(inFlags).join(' '));
  }
}

const settingAt = (path: PropertyKey[] = []) => (path[0] === 'delivery' ? path.slice(1) : path);

/** Plain words for whatever a setting's schema has none of its own for. */
export function adviceFor(issue: z.core.$ZodRawIssue): string {
  const { range, choices } = settingNamed(String(settingAt(issue.path)[0])) ?? {};
  if (range) return `Give a whole number from ${range.min} to ${range.max}.`;
  if (choices) return `Choose ${Object.keys(choices).join(' or ')}.`;
  if (issue.code === 'too_big')
    return issue.origin === 'array'
      ? `Give no more than ${issue.maximum}.`
      : `Keep it to ${issue.maximum} characters.`;
  if (issue.code === 'unrecognized_keys') return `There is no setting "${issue.keys[0]}".`;
  return issue.code === 'invalid_type' ? `Give a value of the type ${issue.expected}.` : 'Give a value.';
}

export function problemFrom({ path, message, input }: z.core.$ZodIssue): SettingProblem {
  const [setting = 'settings', key] = settingAt(path) as (string | number | undefined)[];
  const item = key === undefined ? undefined : { key, text: String(typeof key === 'number' ? input : key) };
  return { setting: String(setting), item, advice: message };
}

function adviceFrom(check: () => unknown): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/** Lays a list's fault on the first line that fails alone, if one does. */
export function lineProblems(
  setting: string,
  lines: string[] = [],
  check: (lines: string[]) => unknown,
): SettingProblem[] {
  const ofAll = adviceFrom(() => check(lines));
  if (!ofAll) return [];
  for (const [key, text] of lines.entries()) {
    const advice = adviceFrom(() => check([text]));
    if (advice) return [{ setting, item: { key, text }, advice }];
  }
  return [{ setting, advice: ofAll }];
}

/** Lays the fault on the first given parameter that the advice names. */
export function parameterProblems(
  parameters: Record<string, number> = {},
  check: (parameters: Record<string, number>) => unknown,
): SettingProblem[] {
  const advice = adviceFrom(() => check(parameters));
  if (!advice) return [];
  const key = Object.keys(parameters).find((name) => advice.includes(`"${name}"`));
  return [{ setting: 'parameters', item: key === undefined ? undefined : { key, text: key }, advice }];
}
