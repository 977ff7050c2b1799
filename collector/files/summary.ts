import type { Intake } from '../../contract/session.js';
import type { Ledger } from './ledger.js';

const spelled = (count: number) => count.toLocaleString('en');

export const counted = (count: number, noun: string) => `${spelled(count)} ${noun}${count === 1 ? '' : 's'}`;

/** An account of every line, for a person to read. */
export function describeReading(ledger: Ledger, intake: Intake, learnedParameters: string[]): string {
  const { lines, views, sessions, files } = ledger;
  const formats = [...new Set(files.map(({ format }) => format))].join(', ');
  const row = (count: number, text: string) => `  ${spelled(count).padStart(spelled(lines).length)}  ${text}`;
  const identifying = learnedParameters.filter((entry) => !entry.endsWith('?'));
  return [
    `Read ${counted(lines, 'line')} from ${counted(files.length, 'file')} (${formats}):`,
    row(views, `${views === 1 ? 'view' : 'views'} in ${counted(sessions, 'session')}`),
    ...Object.entries(ledger.dropped)
      .sort(([, a], [, b]) => b - a)
      .map(([reason, count]) => row(count, reason)),
    ...(identifying.length > 0 ? [`Pages are told apart by ${identifying.join(', ')}`] : []),
    ...intake.droppedParameters
      .slice(0, 3)
      .map(
        ({ name, views }) =>
          `${counted(views, 'view')} differ in "${name}"; if it names pages, add --keep-parameter ${name}`,
      ),
    ...intake.warnings.map((warning) => `warning: ${warning}`),
  ].join('\n');
}
