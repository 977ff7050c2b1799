import { formatAfter, type Upgrade, upgrade } from '../../../contract/formats.js';
import { pack, unpack } from '../../../support/packing.js';
import { NO_PARENT, type Traffic } from '../traffic/index.js';

const UPGRADES: readonly Upgrade[] = [];

type Column = Uint8Array | Uint16Array | Uint32Array;

/** Every visit of a run's window. Views lie session after session, each column in its narrowest type. */
export interface Paths {
  format: number;
  pages: string[];
  /** By page id. Empty where unknown. */
  titles: string[];
  /** Names of sources and devices. */
  labels: string[];
  groups: { id: string; name: string }[];
  /** By view: its page id. */
  page: Column;
  /** By view: how many views earlier its parent lies. Zero opens a session. */
  back: Column;
  /** By session: one more than its index in `groups`, or zero for none. */
  group: Column;
  /** By session: an index in `labels`. */
  source: Column;
  device: Column;
}

function narrow(values: Int32Array): Column {
  let largest = 0;
  for (let index = 0; index < values.length; index++) if (values[index] > largest) largest = values[index];
  if (largest < 2 ** 8) return new Uint8Array(values);
  return largest < 2 ** 16 ? new Uint16Array(values) : new Uint32Array(values);
}

export function packPaths({
  traffic,
  groupOfSession,
  groups,
  titles,
}: {
  traffic: Traffic;
  /** An index into `groups`, or -1 for none. */
  groupOfSession: Int32Array;
  groups: readonly { id: string; name: string }[];
  /** Titles by page name, such as the crawl's. They come before those that the views carried. */
  titles?: ReadonlyMap<string, string>;
}): Uint8Array {
  return pack({
    format: formatAfter(UPGRADES),
    pages: traffic.pages.names,
    titles: traffic.pages.names.map((name, page) => titles?.get(name) || traffic.titles.get(page) || ''),
    labels: traffic.labels.names,
    groups: groups.map(({ id, name }) => ({ id, name })),
    page: narrow(traffic.views.items),
    back: narrow(traffic.parent.map((parent, view) => (parent === NO_PARENT ? 0 : view - parent))),
    group: narrow(groupOfSession.map((group) => group + 1)),
    source: narrow(traffic.source),
    device: narrow(traffic.device),
  } satisfies Paths);
}

export function unpackPaths(bytes: Uint8Array): Paths {
  return upgrade("The explorer's data", unpack(bytes), UPGRADES);
}
