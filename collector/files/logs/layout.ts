import { withAddress } from './addresses.js';
import { isClientHeader } from './clients.js';
import { type Field, fieldNamed, missingField, toRequest } from './fields.js';
import type { AddressField, Request } from './request.js';

/** Where each field stands in a format whose fields have names and a fixed order. */
export class FieldLayout {
  readonly positions: Partial<Record<Field, number>> = {};
  readonly missing?: string;
  /** The fields of no known name, any of which may hold the visitor's address. */
  private readonly others: [position: number, name: string][] = [];

  constructor(readonly names: string[]) {
    const ranks: Partial<Record<Field, number>> = {};
    for (const [position, name] of names.entries()) {
      const known = fieldNamed(name);
      if (!known) this.others.push([position, name || `#${position}`]);
      if (!known || known.rank >= (ranks[known.field] ?? Infinity)) continue;
      ranks[known.field] = known.rank;
      this.positions[known.field] = position;
    }
    this.missing = missingField(this.positions, names.some(isClientHeader));
  }

  /** `date` is for a format that gives it once, above its lines. */
  toRequest(values: string[], date?: string): Request | string {
    let addresses: AddressField[] | undefined;
    for (const [position, name] of this.others) addresses = withAddress(addresses, name, values[position]);
    return toRequest((field) => {
      const position = this.positions[field];
      return position !== undefined ? values[position] : field === 'date' ? date : undefined;
    }, addresses);
  }
}
