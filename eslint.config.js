import js from "@eslint/js";
import globals from "globals";

export default [
  // These scripts are joined into one module and share its names, so none can be checked alone.
  { ignores: ["navalsim/views/page/assets/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
