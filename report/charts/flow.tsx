import { sankey, type SankeyNode } from 'd3-sankey';
import { area, curveBumpX } from 'd3-shape';
import type { VNode } from 'preact';
import type { Flow } from '../../contract/report/index.js';
import { useReport } from '../context.js';
import { count, percent, plural } from '../format.js';
import { across, Legend } from './bars.js';

const WIDTH = 1000;
const HEIGHT = 440;
const TOP = 48;
const NODE_WIDTH = 10;
const LABEL_HEIGHT = 20;
/** The last column has its labels to the right. */
const LAST_LABEL = 190;
const STEP_NAMES = ['First page', 'Second page', 'Third page', 'Fourth page'];

type Step = Flow['nodes'][number];
type Node = Required<SankeyNode<Step, object>>;

const ribbon = area<[x: number, middle: number, width: number]>()
  .curve(curveBumpX)
  .y0(([, middle, width]) => middle - width / 2)
  .y1(([, middle, width]) => middle + width / 2)
  .digits(1);

/**
 * Visits that stay among the other pages get no width: on a big site their band would flatten the rest.
 * The link itself stays, since the layout counts its columns along the links.
 */
const drawnLinks = ({ nodes, links }: Flow): Flow['links'] =>
  links.map((link) => (nodes[link.from].page || nodes[link.to].page ? link : { ...link, sessions: 0 }));

export function FlowChart({ flow }: { flow: Flow }): VNode {
  const { nameOf } = useReport();
  const layout = sankey<Step, object>()
    .extent([
      [0, TOP],
      [WIDTH - LAST_LABEL, HEIGHT - LABEL_HEIGHT / 2],
    ])
    .nodeWidth(NODE_WIDTH)
    .nodePadding(LABEL_HEIGHT)
    .nodeAlign(({ step }) => step)
    .nodeSort(null)
    .iterations(0)({
    nodes: flow.nodes.map((node) => ({
      ...node,
      fixedValue: node.page === undefined ? undefined : node.sessions,
    })),
    links: drawnLinks(flow).map(({ from, to, sessions }) => ({ source: from, target: to, value: sessions })),
  });
  const nodes = layout.nodes as Node[];
  const columns = STEP_NAMES.map((_, step) => nodes.filter((node) => node.step === step)).filter(
    (column) => column.length > 0,
  );
  const totals = columns.map((column) => column.reduce((sum, { sessions }) => sum + sessions, 0));
  const labelOf = ({ page }: Step): string => (page === undefined ? 'Other pages' : nameOf(page));
  const labelWidth = ({ step }: Step): number =>
    (step + 1 < columns.length ? columns[1][0].x0 - 2 * NODE_WIDTH : LAST_LABEL) / WIDTH;
  const description = columns
    .map(
      ([top], step) => `${STEP_NAMES[step]}: ${plural(totals[step], 'visit')}, most often ${labelOf(top)}.`,
    )
    .join(' ');
  return (
    <>
      <div class="scroll" tabindex={0} role="group" aria-label="Flow diagram">
        <svg class="flow" role="img" aria-label={description} height={HEIGHT}>
          {columns.map(([{ x0 }], step) => (
            <>
              <text class="step" x={across(x0 / WIDTH)} y="12">
                {STEP_NAMES[step]}
              </text>
              <text x={across(x0 / WIDTH)} y="28">
                {plural(totals[step], 'visit')}
                {step > 0 && ` · ${percent(totals[step] / totals[0])}`}
              </text>
            </>
          ))}
          <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none">
            {layout.links.map(({ source, target, value, y0 = 0, y1 = 0, width = 0 }) => {
              const [from, to] = [source as Node, target as Node];
              const isNamed = from.page !== undefined && to.page !== undefined;
              return (
                <path
                  class={isNamed ? 'ribbon mark' : 'ribbon neutral'}
                  d={
                    ribbon([
                      [from.x1, y0, width],
                      [to.x0, y1, width],
                    ]) ?? ''
                  }
                >
                  <title>{`${labelOf(from)} → ${labelOf(to)}: ${plural(value, 'visit')}`}</title>
                </path>
              );
            })}
            {nodes.map((node) => {
              const height = Math.max(1.5, node.y1 - node.y0);
              const left = node.page === undefined ? 0 : (height * node.left) / node.sessions;
              return (
                <g>
                  <title>{`${labelOf(node)}: ${plural(node.sessions, 'visit')}, of which ${count(node.left)} ended here`}</title>
                  <rect
                    class={node.page === undefined ? 'neutral' : 'mark'}
                    x={node.x0}
                    y={node.y0.toFixed(1)}
                    width={NODE_WIDTH}
                    height={height.toFixed(1)}
                  />
                  <rect
                    class="leaving"
                    x={node.x0}
                    y={(node.y0 + height - left).toFixed(1)}
                    width={NODE_WIDTH}
                    height={left.toFixed(1)}
                  />
                </g>
              );
            })}
          </svg>
          {nodes.map((node) => (
            <foreignObject
              x={across(node.x1 / WIDTH)}
              y={((node.y0 + node.y1 - LABEL_HEIGHT) / 2).toFixed(1)}
              width={across(labelWidth(node))}
              height={LABEL_HEIGHT}
            >
              <div class="label">
                <span dir="auto">{labelOf(node)}</span>
                <span class="muted">{count(node.sessions)}</span>
              </div>
            </foreignObject>
          ))}
        </svg>
      </div>
      <p class="swipe muted">Swipe sideways for the later pages.</p>
      <Legend
        entries={[
          ['mark', 'Went on'],
          ['leaving', 'Ended here'],
          ['neutral', 'Other pages (not to scale)'],
        ]}
      />
    </>
  );
}
