// Runs eslint-plugin-playwright on files, without the checkout's own ESLint config.
const fs = require('node:fs');
const path = require('node:path');

const RULE_SETS = {
  errors: (plugin) => {
    const recommended = Object.entries(plugin.configs['flat/recommended'].rules);
    const errors = recommended.filter(([, level]) => level === 'error');
    return { rules: { ...Object.fromEntries(errors), 'playwright/expect-expect': 'error' } };
  },
  // Every rule that can see a dropped promise, with its widest option, and no comment to stop it.
  awaits: () => ({
    linterOptions: { noInlineConfig: true },
    rules: {
      'playwright/missing-playwright-await': ['error', { includePageLocatorMethods: true }],
      'playwright/valid-expect': 'error',
      'playwright/valid-expect-in-promise': 'error',
    },
  }),
  // Those, and every other rule about timing, whether it is recommended or not.
  races: () => ({
    linterOptions: { noInlineConfig: true },
    rules: {
      ...RULE_SETS.awaits().rules,
      'playwright/no-conditional-in-test': 'error',
      'playwright/no-element-handle': 'error',
      'playwright/no-eval': 'error',
      'playwright/no-force-option': 'error',
      'playwright/no-networkidle': 'error',
      'playwright/no-wait-for-navigation': 'error',
      'playwright/no-wait-for-timeout': 'error',
      'playwright/prefer-to-have-count': 'error',
      'playwright/prefer-web-first-assertions': 'error',
    },
  }),
};

module.exports = ({ root, paths, rules }, load) => {
  const plugin = load('eslint-plugin-playwright');
  const linter = new (load('eslint').Linter)({ cwd: root });
  const config = {
    files: ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}'],
    languageOptions: { parser: load('@typescript-eslint/parser') },
    plugins: { playwright: plugin },
    ...RULE_SETS[rules](plugin),
  };
  const findings = [];
  const skipped = [];
  for (const name of paths) {
    const file = path.join(root, name);
    for (const found of linter.verify(fs.readFileSync(file, 'utf8'), config, file)) {
      const { ruleId: rule, line, column, message } = found;
      if (found.fatal) skipped.push(`${name}: ${message}`);
      else if (rule in config.rules)
        findings.push({ rule, path: name, line, column, severity: 'error', message });
    }
  }
  return { findings, skipped };
};
