import { counted, spelled } from '../../support/spelling.js';
import type { Sessionized } from './index.js';

/** What `import --json` prints. `lines` is `views` plus the sum of `dropped`. */
export function summaryOf({ lineCounts, learnedParameters, warnings }: Sessionized) {
  const { lines, views, sessions, events } = lineCounts;
  const dropped = lineCounts.dropped.toRecord();
  return { lines, views, sessions, events, dropped, learnedParameters, warnings: warnings() };
}

/** An account of every line, for a person to read. */
export function describeReading(result: Sessionized): string {
  const { lines, views, sessions, events, dropped, learnedParameters, warnings } = summaryOf(result);
  const { files } = result.lineCounts;
  const formats = [...new Set(files.map(({ format }) => format))].join(', ');
  const row = (count: number, text: string) => `  ${spelled(count).padStart(spelled(lines).length)}  ${text}`;
  const identifying = learnedParameters.filter((entry) => !entry.endsWith('?'));
  return [
    `Read ${counted(lines, 'line')} from ${counted(files.length, 'file')} (${formats}):`,
    row(views, `${views === 1 ? 'view' : 'views'} in ${counted(sessions, 'session')}`),
    ...Object.entries(dropped).map(([reason, count]) => row(count, reason)),
    ...(events > 0
      ? [
          `Of the lines that are no views, ${spelled(events)} ${events === 1 ? 'is kept as an event' : 'are kept as events'}`,
        ]
      : []),
    ...(identifying.length > 0 ? [`Pages are told apart by ${identifying.join(', ')}`] : []),
    ...result
      .intake()
      .droppedParameters.slice(0, 1)
      .map(
        ({ name, views }) =>
          `${counted(views, 'view')} differ in "${name}"; if it names pages, add --keep-parameter '${name}'`,
      ),
    ...warnings.map((warning) => `warning: ${warning}`),
  ].join('\n');
}
