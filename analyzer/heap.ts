import { setFlagsFromString } from 'node:v8';

/**
 * For a process whose one job is an analysis. With memory to spare, V8 lets garbage pile up to several times
 * what is alive.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=30');
}
