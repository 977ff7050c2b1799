import type { VNode } from 'preact';
import type { SiteMap } from '../../contract/report/index.js';
import { useReport } from '../context.js';
import { count, plural } from '../format.js';
import { placePages, type Point } from './map-layout.js';

const SHAPES = {
  wide: { width: 1040, columns: 6, rowHeight: 112, radius: 22 },
  narrow: { width: 340, columns: 3, rowHeight: 92, radius: 16 },
};
const LABEL_HEIGHT = 34;
/** How far a trail bows to its right, so that the two directions between two pages stay apart. */
const BOW = 0.16;

function cellsFor(pageCount: number, { width, columns, rowHeight, radius }: typeof SHAPES.wide): Point[] {
  const rows = Math.ceil(pageCount / columns);
  // Every other column sits lower, so that fewer trails run through a page on their way to the next.
  return Array.from({ length: rows * columns }, (_, cell) => [
    ((cell % columns) + 0.5) * (width / columns),
    radius + 4 + (Math.floor(cell / columns) + ((cell % columns) % 2) * 0.45) * rowHeight,
  ]);
}

function TrailCurve({
  from,
  to,
  strength,
  title,
}: {
  from: Point;
  to: Point;
  strength: number;
  title: string;
}): VNode {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const bowed = (by: number): string =>
    `${Math.round(from[0] + dx / 2 - dy * by)} ${Math.round(from[1] + dy / 2 + dx * by)}`;
  const angle = Math.round((Math.atan2(dy, dx) * 180) / Math.PI);
  return (
    <g class="way" opacity={(0.22 + 0.6 * strength).toFixed(2)}>
      <title>{title}</title>
      <path
        d={`M${from.map(Math.round).join(' ')}Q${bowed(BOW)} ${to.map(Math.round).join(' ')}`}
        stroke-width={(0.8 + 6 * strength ** 2).toFixed(1)}
      />
      <polygon
        points="-4,-4 5,0 -4,4"
        transform={`translate(${bowed(BOW / 2)}) rotate(${angle}) scale(${(0.9 + strength ** 2).toFixed(1)})`}
      />
    </g>
  );
}

function Drawing({ map, shape }: { map: SiteMap; shape: keyof typeof SHAPES }): VNode {
  const { nameOf } = useReport();
  const { width, columns, radius } = SHAPES[shape];
  const { pages, trails } = map;
  const indexOf = (page: string): number => pages.findIndex((other) => other.page === page);
  const strengthOf = (sessions: number): number => Math.sqrt(sessions / trails[0].sessions);
  const weights = pages.map(() => pages.map(() => 0));
  for (const { from, to, sessions } of trails) {
    weights[indexOf(from)][indexOf(to)] += strengthOf(sessions);
    weights[indexOf(to)][indexOf(from)] += strengthOf(sessions);
  }
  const places = placePages(weights, cellsFor(pages.length, SHAPES[shape]));
  const height = Math.max(...places.map(([, y]) => y)) + radius + LABEL_HEIGHT;
  const sides = places.map(([x]) => x);
  const left = Math.round((Math.min(...sides) + Math.max(...sides) - width) / 2);
  const labelWidth = width / columns - 8;
  const description = trails
    .slice(0, 5)
    .map(({ from, to, sessions }) => `${nameOf(from)} to ${nameOf(to)}, ${plural(sessions, 'visit')}`)
    .join('; ');
  return (
    <svg
      class={`map ${shape}`}
      role="img"
      aria-label={`Busiest trails: ${description}.`}
      viewBox={`${left} 0 ${width} ${Math.round(height)}`}
    >
      {trails.toReversed().map(({ from, to, sessions }) => (
        <TrailCurve
          from={places[indexOf(from)]}
          to={places[indexOf(to)]}
          strength={strengthOf(sessions)}
          title={`${nameOf(from)} → ${nameOf(to)}: ${plural(sessions, 'visit')}`}
        />
      ))}
      {pages.map(({ page, sessions, entries, exits }, index) => {
        const size = Math.max(5, Math.round(radius * Math.sqrt(sessions / pages[0].sessions)));
        return (
          <g transform={`translate(${places[index].map(Math.round).join(' ')})`}>
            <title>{`${nameOf(page)}: ${plural(sessions, 'visit')}; ${count(entries)} began and ${count(exits)} ended here`}</title>
            <circle r={size} />
            <foreignObject x={-labelWidth / 2} y={size + 2} width={labelWidth} height={LABEL_HEIGHT}>
              <div class="place">
                <span dir="auto">
                  {nameOf(page)
                    .split(/(?=[/?])/)
                    .map((part, at) => (
                      <>
                        {at > 0 && <wbr />}
                        {part}
                      </>
                    ))}
                </span>
              </div>
            </foreignObject>
          </g>
        );
      })}
    </svg>
  );
}

/** Drawn twice, since a picture that fills a desktop cannot be read on a phone. The styles show one. */
export function MapChart({ map }: { map: SiteMap }): VNode {
  return (
    <>
      <Drawing map={map} shape="wide" />
      <Drawing map={map} shape="narrow" />
    </>
  );
}
