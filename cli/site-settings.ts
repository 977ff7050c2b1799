import { type Command, Option } from 'commander';
import type { Site, SiteSettings } from '../contract/site/index.js';
import {
  isRepeatable,
  type NamedSetting,
  type Setting,
  SETTINGS,
  settingsFrom,
} from '../contract/site/settings.js';
import { assignment, repeatable, wholeNumber } from './options.js';

function optionOf(setting: Setting): Option {
  const { flag, help, input, atFirst, range, choices } = setting;
  const note = isRepeatable(setting) ? ' (repeatable)' : atFirst ? ` (at first: ${atFirst})` : '';
  const option = new Option(flag, help + note);
  if (choices) return option.choices(Object.keys(choices));
  if (range) return option.argParser(wholeNumber(range.min, range.max));
  if (input === 'parameters') return option.argParser(assignment);
  return isRepeatable(setting) ? option.argParser(repeatable) : option;
}

export function addSettingFlags(command: Command): Command {
  for (const setting of SETTINGS) command.addOption(optionOf(setting));
  return command;
}

function valueFromFlag(setting: NamedSetting, given: unknown, site?: Site): unknown {
  if (Array.isArray(given)) return given.filter(Boolean);
  if (setting.input === 'url') return given || undefined;
  if (setting.input !== 'parameters') return given;
  const merged = Object.entries({ ...site?.parameters, ...(given as object) });
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** The settings that the flags change. A list is replaced whole, and an empty value clears it. */
export function changedSettings(flags: object, site?: Site): Partial<SiteSettings> {
  const values = SETTINGS.flatMap((setting): [NamedSetting, unknown][] => {
    const given = (flags as Record<string, unknown>)[optionOf(setting).attributeName()];
    return given === undefined ? [] : [[setting, valueFromFlag(setting, given, site)]];
  });
  return settingsFrom(values, site);
}
