import terser from '@rollup/plugin-terser';
import typescript from '@rollup/plugin-typescript';

const TOP_LEVEL_FUNCTION = /^(export )?(async )?function (\w+)(\(.*\)) (\{$[^]*?^\})/gm;
const CONST_KEYWORD = /^(\s*(?:export |for \()?)const /gm;

/**
 * Terser keeps `function` and `const`, though one way to declare everything compresses better.
 * So as a module loads, it must not call a function that stands further down.
 */
const declareWithLet = {
  name: 'declare-with-let',
  transform: (code) =>
    code.replace(TOP_LEVEL_FUNCTION, '$1let $3 = $2$4 => $5;').replace(CONST_KEYWORD, '$1let '),
};

export default ['tracker', 'prefetch'].map((name) => ({
  input: `tracker/${name}.ts`,
  output: { file: `dist/${name}.js`, format: 'iife', strict: false, generatedCode: 'es2015' },
  plugins: [
    typescript({ tsconfig: 'tracker/tsconfig.json', noCheck: true, filterRoot: '.', rootDir: '.' }),
    declareWithLet,
    terser({ ecma: 2021, compress: { passes: 3, inline: 1 } }),
  ],
}));
