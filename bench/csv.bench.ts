// npm run bench -- csv [FILE.csv.gz]: splitting a table into cells, beside the csv-parse package.
import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { splitCells } from '../collector/files/tables/cells.js';
import { sum } from '../support/arrays.js';
import { viewsCsv } from '../test/helpers/sessions.js';
import { interleave, rounded, secondsOf } from './measure.js';
import { simulatedDataSet } from './traffic.js';

export async function run([file]: string[]) {
  const text = file ? gunzipSync(readFileSync(file)).toString() : viewsCsv(simulatedDataSet(50_000).sessions);
  const cells = { trailcast: 0, csvParse: 0 };
  const seconds = await interleave(
    {
      trailcast: () =>
        secondsOf(
          () =>
            (cells.trailcast = sum(
              text
                .trimEnd()
                .split('\n')
                .map((line) => splitCells(line, ',').length),
            )),
        ),
      csvParse: () => secondsOf(() => (cells.csvParse = sum(parse(text).map((row) => row.length)))),
    },
    5,
  );
  if (cells.trailcast !== cells.csvParse)
    throw new Error(`The counts of cells differ: ${JSON.stringify(cells)}.`);
  return {
    simulated: !file,
    cells: cells.trailcast,
    seconds: { trailcast: rounded(seconds.trailcast), csvParse: rounded(seconds.csvParse) },
    ratio: rounded(seconds.csvParse / seconds.trailcast),
  };
}
