import css from "@eslint/css";
import js from "@eslint/js";
import parser from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";
import globals from "globals";

// The oldest browsers are Safari 16.4, Chrome 111 and Firefox 121. They have all that was Baseline
// in 2022, and what is named below. Look a feature up on MDN before you add it.
// `tsconfig.json` holds the language itself to ES2023.
const available = 2022;
const laterScript = [
  "aria-attribute-reflection",
  "array-by-copy",
  "canvas-2d", // a Safari bug in reading `font` gives it a later year
  "compression-streams",
  "fullscreen", // not on an iPhone, so ask `fullscreenEnabled` first
  "inert",
  "js-modules-workers",
  "keyboard-events",
  "window", // for `open`, of which only some options are not everywhere
];
const laterStyle = {
  allowFunctions: ["color-mix"],
  allowProperties: ["accent-color", "container-type", "outline", "resize"],
  allowSelectors: ["fullscreen", "has"],
  allowUnits: ["cqw", "lh"],
};

// The types cannot see which attributes `el` is given.
const newerAttribute = {
  selector: "Property[key.name=/^(popover|closedby|commandfor)/i]",
  message: "Safari 16.4 lacks this attribute.",
};
// The rule on Baseline sees nesting only where it has an `&`.
const nesting = {
  selector: "Rule > Block > :not(Declaration)",
  message: "Safari 16.4 lacks nested rules. Write the whole selector.",
};
const typed = { preset: "type-aware" };

export default [
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser, parser, parserOptions: { projectService: true } },
    plugins: { "baseline-js": baseline },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-restricted-syntax": ["error", newerAttribute],
      "baseline-js/use-baseline": [
        "error",
        { available, ignoreFeatures: laterScript, includeWebApis: typed, includeJsBuiltins: typed },
      ],
    },
  },
  {
    // It runs only in the tests' Chromium, and has no types.
    files: ["tests/browser/*.js"],
    languageOptions: { parserOptions: { projectService: false } },
    rules: { "baseline-js/use-baseline": "off" },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "no-restricted-syntax": ["error", nesting],
      "css/use-baseline": ["error", { available, ...laterStyle }],
    },
  },
];
