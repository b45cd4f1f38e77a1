// The paths here are relative to the project's root, because eslint also checks the page and the site from there.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': ['error', { destructuring: 'all' }] } },
  { files: ['src/**/*.js'], languageOptions: { globals: globals.browser } },
  // `src/web/site/built.d.ts` describes these constants.
  {
    files: ['src/web/site/*.js'],
    languageOptions: {
      globals: { VERSION: false, HAS_TABLES: false, PACKED_MODULE: false, PAGE_FILES: false },
    },
  },
  { files: ['.ci/**/*.js', 'src/web/npm/*.js'], languageOptions: { globals: globals.node } },
  { files: ['tests/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
