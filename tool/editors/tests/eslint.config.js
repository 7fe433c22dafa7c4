// Run from the repository's root, since it covers the page's scripts too.
import javascript from "@eslint/js";
import globals from "globals";

export default [
  javascript.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { "max-len": ["error", 120], "prefer-const": "error" } },
  { files: ["passes/**"], languageOptions: { sourceType: "script" } },
  { files: ["tool/**"], languageOptions: { globals: globals.node } },
];
