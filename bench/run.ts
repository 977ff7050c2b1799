import { readdirSync } from 'node:fs';

const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.bench.ts'))
  .map((file) => file.replace('.bench.ts', ''));
const [name, ...args] = process.argv.slice(2);
if (!names.includes(name)) {
  console.error(`Name a benchmark: npm run bench -- ${names.join('|')}`);
  process.exit(2);
}
const benchmark = await import(`./${name}.bench.ts`);
console.log(JSON.stringify({ benchmark: name, ...(await benchmark.run(args)) }));
