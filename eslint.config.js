import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import globals from "globals";

export default [
  { ignores: ["dist", "target", ".tools"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { stylistic },
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
      "stylistic/indent": ["error", 2],
      "stylistic/no-multiple-empty-lines": ["error", { max: 1 }],
      "stylistic/no-trailing-spaces": "error",
    },
  },
  { ignores: ["www/**"], languageOptions: { globals: globals.node } },
];
