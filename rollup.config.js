import terser from '@rollup/plugin-terser';
import typescript from '@rollup/plugin-typescript';

export default ['tracker', 'prefetch'].map((name) => ({
  input: `tracker/${name}.ts`,
  output: { file: `dist/${name}.js`, format: 'iife', strict: false, generatedCode: 'es2015' },
  plugins: [
    typescript({ tsconfig: 'tracker/tsconfig.json', noCheck: true, filterRoot: '.', rootDir: '.' }),
    terser({ ecma: 2020, compress: { passes: 3, inline: 1, hoist_funs: true } }),
  ],
}));
