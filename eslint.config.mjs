import js from "@eslint/js";

export default [
  {
    files: ["src/kampfrunde/web/static/**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      "no-undef": "off", // tsc knows the browser's globals, and reports unknown names.
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
