// Run from the project's root, since it covers the page and the site too.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': ['error', { destructuring: 'all' }] } },
  { files: ['src/**/*.js'], languageOptions: { globals: globals.browser } },
  // `src/web/site/built.d.ts` describes these.
  {
    files: ['src/web/site/*.js'],
    languageOptions: {
      globals: { VERSION: false, HAS_TABLES: false, PACKED_MODULE: false, PAGE_FILES: false },
    },
  },
  { files: ['.ci/**/*.js'], languageOptions: { globals: globals.node } },
  { files: ['tests/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
