import { execFileSync } from 'node:child_process';

/** The live processes whose command line holds the text, such as a test's own data folder. */
export function processesWith(text) {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(text))
    .map((line) => {
      const [pid, parent] = line.trim().split(/\s+/).map(Number);
      return { pid, parent, line };
    });
}
