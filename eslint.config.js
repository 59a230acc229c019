import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/dist", "target"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }], "no-var": "error" } },
  {
    files: ["static/js/*.js", "assets/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, Widgets: "readonly", Board: "readonly", Terms: "readonly", SceneProgram: "readonly", SceneOutline: "readonly", SceneCrowding: "readonly" } },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  // Tests and benchmarks hand functions to the browser, so they see its names too.
  { files: ["tests/browser/*.js", "benches/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
