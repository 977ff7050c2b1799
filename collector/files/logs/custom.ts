import { UserError } from '../../../support/errors.js';
import { FieldLayout } from './layout.js';
import type { LogFormat } from './request.js';

/** Apache's letters by the names of nginx's variables. */
const APACHE: Record<string, string> = {
  a: 'client_ip',
  h: 'remote_addr',
  t: 'time_local',
  r: 'request',
  m: 'request_method',
  U: 'uri',
  q: 'query_string',
  s: 'status',
  v: 'server_name',
  V: 'host',
};
const PLACEHOLDER = /\$\{(\w+)\}|\$(\w+)|%[<>!\d,]*(?:\{([^}]*)\})?(\^t[io]|[a-zA-Z%])/g;

interface Part {
  name: string;
  /** The text that follows it. */
  until: string;
  /** How often that text occurs within the value itself, as a space does in a time. */
  skips: number;
}

/** Takes the string out of a whole `LogFormat` or `log_format` directive, if that is what was pasted. */
function bareFormat(format: string): string {
  const text = format.trim();
  const apache = /^LogFormat\s+"(.*)"/is.exec(text)?.[1];
  const nginx =
    /^log_format\s|^'/.test(text) && [...text.matchAll(/'([^']*)'/g)].map(([, piece]) => piece).join('');
  return (apache ?? (nginx || text)).replaceAll('\\"', '"').replaceAll('\\t', '\t');
}

function toParts(format: string): { lead: string; parts: Part[] } {
  const parts: (Part & { sample: string })[] = [];
  let lead = '';
  const addText = (text: string) =>
    parts.length > 0 ? (parts[parts.length - 1].until += text) : (lead += text);
  const add = (name: string, sample = '') => parts.push({ name, until: '', skips: 0, sample });
  let position = 0;
  for (const match of format.matchAll(PLACEHOLDER)) {
    const [whole, braced, variable = braced, argument, letter] = match;
    addText(format.slice(position, match.index));
    position = match.index + whole.length;
    if (variable) add(variable, { time_local: '1/Jan/1:1:1:1 +1', request: 'GET / HTTP' }[variable]);
    else if (letter === '%') addText('%');
    else if (letter === 'i') add(`http_${argument}`);
    else if (letter === 'o') add(`sent_http_${argument}`);
    else if (letter === 't' && argument)
      add(
        argument.endsWith('_frac') ? '' : 'time_local',
        argument.replace(/^(begin|end):/, '').replace('%T', '::'),
      );
    else if (letter === 't') {
      addText('[');
      add('time_local');
      addText(']');
    } else add(APACHE[letter] ?? '', letter === 'r' ? 'GET / HTTP' : '');
  }
  addText(format.slice(position));
  for (const part of parts) part.skips = part.until ? part.sample.split(part.until).length - 1 : 0;
  return { lead, parts };
}

/** Finds where a value ends, passing over escaped quotes and the spaces in a list of addresses. */
function endOf(line: string, start: number, { until, skips }: Part): number {
  let end = line.indexOf(until, start);
  for (let left = skips; end >= 0; end = line.indexOf(until, end + 1)) {
    let backslashes = 0;
    while (until[0] === '"' && end - backslashes > start && line[end - backslashes - 1] === '\\')
      backslashes++;
    const isInside = backslashes % 2 === 1 || (until[0] === ' ' && line[end - 1] === ',');
    if (!isInside && left-- === 0) break;
  }
  return end;
}

/** Reads lines by an Apache `LogFormat` or nginx `log_format` string, in one pass without backtracking. */
export function customFormat(format: string): LogFormat {
  const { lead, parts } = toParts(bareFormat(format));
  const layout = new FieldLayout(parts.map(({ name }) => name));
  const { positions, missing } = layout;
  if (missing) {
    throw new UserError(
      `--log-format lacks ${missing}; give the server's whole format string, in single quotes.`,
    );
  }
  return {
    name: 'log in the given format',
    parse(line) {
      if (!line.startsWith(lead)) return undefined;
      const values: string[] = [];
      let start = lead.length;
      for (const index of parts.keys()) {
        // Of two fields that touch, as in `%U%q`, the first takes all.
        if (index > 0 && !parts[index - 1].until) values.push('');
        else {
          const closing = parts.slice(index).find(({ until }) => until);
          const end = closing ? endOf(line, start, closing) : line.length;
          if (end < 0) return undefined;
          values.push(line.slice(start, end));
          start = end + (closing?.until.length ?? 0);
        }
      }
      const status = values[positions.status!];
      if (status !== undefined && !/^(?:\d{3}|-)(?: |$)/.test(status)) return undefined;
      if (status !== undefined) values[positions.status!] = status.slice(0, 3);
      return layout.toRequest(values);
    },
  };
}
