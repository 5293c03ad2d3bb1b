import js from "@eslint/js";
import compat from "eslint-plugin-compat";

const STATIC = "src/kampfrunde/web/static";
const message = "The oldest browsers of the browserslist in package.json lack this.";

// eslint-plugin-compat knows the browser's globals, and tsc's `lib` the language's methods.
// Both miss the following.
const NEW_MEMBERS = ["checkVisibility", "inert", "randomUUID", "requestSubmit", "showPicker", "showPopover", "startViewTransition"];
const NEW_SYNTAX = [
  "StaticBlock",
  "MemberExpression[object.name='AbortSignal']",
  "CallExpression[callee.property.name='at']", // tsc misses it on a value of type any.
  "AwaitExpression:not(:function AwaitExpression)",
  "Literal[regex.pattern=/\\(\\?<[=!]/]",
  "MemberExpression[property.name=/^aria[A-Z]/]",
  "NewExpression[callee.name='FormData'][arguments.length=2]",
  ":matches(Literal[value=/:(has\\(|focus-visible|modal)/], TemplateElement[value.raw=/:(has\\(|focus-visible|modal)/])",
];
const BESIDE_PATCH = {
  selector: "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/][left.object.name!='template']",
  message: "A page takes new HTML through shared/patch.js.",
};
const refuse = (members) => ["error", ...members.map((property) => ({ property, message }))];

export default [
  {
    files: [`${STATIC}/**/*.js`],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat },
    settings: { lintAllEsApis: true },
    rules: {
      ...js.configs.recommended.rules,
      "no-undef": "off", // tsc knows the browser's globals, and reports unknown names.
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "compat/compat": "error",
      "no-restricted-properties": refuse([...NEW_MEMBERS, "showModal"]),
      "no-restricted-syntax": ["error", BESIDE_PATCH, ...NEW_SYNTAX.map((selector) => ({ selector, message }))],
    },
  },
  {
    // The GM's pages may have dialogs, and so need Safari 15.4.
    files: [`${STATIC}/{gm,battlemap/tools,portraits}/**/*.js`],
    rules: { "no-restricted-properties": refuse(NEW_MEMBERS) },
  },
];
