import { type Command, Option } from 'commander';
import { METHODS } from '../contract/method.js';
import type { Site, SiteSettings } from '../contract/site.js';
import { assignment, repeatable, wholeNumber } from './options.js';

export interface SettingFlags extends Partial<
  Pick<Site, 'timeZone' | 'nightlyAt' | 'windowDays' | 'retentionDays' | 'method'>
> {
  origin?: string[];
  keepParameter?: string[];
  excludePath?: string[];
  parameter?: Record<string, number | undefined>;
  mailTo?: string[];
  webhookUrl?: string;
  deliverEvery?: Site['delivery']['every'];
}

export function addSettingFlags(command: Command): Command {
  return command
    .option('--origin <url>', 'an address of the site, such as https://example.com (repeatable)', repeatable)
    .option('--time-zone <zone>', "such as Europe/Madrid (at first: this machine's)")
    .option('--nightly-at <time>', 'when the nightly job runs, in that zone (at first: 03:00)')
    .option('--window-days <days>', 'days of traffic to train on (at first: 60)', wholeNumber(1, 3650))
    .option('--retention-days <days>', 'days to keep a session (at first: 400)', wholeNumber(1, 36_500))
    .option('--keep-parameter <name>', 'a query parameter that tells pages apart (repeatable)', repeatable)
    .option('--exclude-path <pattern>', 'pages to leave out, such as "/admin/*" (repeatable)', repeatable)
    .addOption(new Option('--method <method>', 'how to forecast (at first: colony)').choices(METHODS))
    .option('--parameter <name=value>', "one of the papers' parameters (repeatable)", assignment)
    .option('--mail-to <address>', 'who gets the summary by mail (repeatable)', repeatable)
    .option('--webhook-url <url>', 'where the summary is posted')
    .addOption(new Option('--deliver-every <period>', 'how often (at first: day)').choices(['day', 'week']));
}

const given = <Values extends object>(values: Values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<Values>;

/** The settings that the flags change. A list is replaced whole, and an empty value clears it. */
export function changedSettings(flags: SettingFlags, site?: Site): Partial<SiteSettings> {
  const { timeZone, nightlyAt, windowDays, retentionDays, method, parameter, webhookUrl } = flags;
  const delivery = given({ every: flags.deliverEvery, mailTo: flags.mailTo?.filter(Boolean), webhookUrl });
  return given({
    origins: flags.origin,
    timeZone,
    nightlyAt,
    windowDays,
    retentionDays,
    method,
    keepParameters: flags.keepParameter?.filter(Boolean),
    excludePaths: flags.excludePath?.filter(Boolean),
    parameters: parameter && (given({ ...site?.parameters, ...parameter }) as Site['parameters']),
    delivery:
      Object.keys(delivery).length > 0
        ? given({ ...site?.delivery, ...delivery, ...(webhookUrl === '' && { webhookUrl: undefined }) })
        : undefined,
  });
}
