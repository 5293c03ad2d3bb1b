// Holds the styles to the browserslist in package.json.

// Older browsers lack these, or a part of them, and the pages work all the same.
const OPTIONAL = [
  "css-focus-visible", // The browser draws its own ring.
  ...["css-containment", "css-content-visibility"], // They only save time.
  ...["css3-cursors", "css3-cursors-grab", "css3-cursors-newer", "css-resize", "css-touch-action"], // Either for a mouse or for fingers.
  ...["css-crisp-edges", "css-paged-media", "css-scrollbar"],
];
// The plugin warns of these as a whole, but the plain forms that the pages use are old.
const PARTLY_NEW = ["css-appearance", "css-clip-path", "css-display-contents", "css-masks", "css-overflow", "intrinsic-width", "multicolumn", "text-decoration"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  overrides: [{ files: ["**/*.html"], customSyntax: "postcss-html" }],
  reportNeedlessDisables: true,
  rules: {
    "plugin/no-unsupported-browser-features": [true, { ignore: [...OPTIONAL, ...PARTLY_NEW] }],
    // The plugin misses much that is new, such as light-dark(). Before you add to these lists, look the name up on MDN.
    "function-allowed-list": ["attr", "calc", "clamp", "fit-content", "inset", "max", "min", "minmax", "repeat", "rgb", "rotate", "scale", "translateX", "translateY", "url", "var"],
    "unit-allowed-list": ["%", "ch", "deg", "em", "fr", "mm", "ms", "px", "rem", "s", "vh", "vmax", "vmin", "vw"],
    "at-rule-allowed-list": ["keyframes", "media", "page", "supports"],
    "selector-pseudo-class-allowed-list": [
      ...["active", "checked", "disabled", "empty", "focus", "focus-visible", "focus-within", "hover", "invalid"],
      ...["first-child", "first-of-type", "last-child", "nth-child", "is", "not", "root", "where"],
    ],
    "property-disallowed-list": ["/^(anchor|container|mask|position-)/", "rotate", "scale", "translate"],
    "declaration-property-value-disallowed-list": { "/^overflow/": ["/clip/"], "text-decoration": ["/ /"] },
    "max-nesting-depth": 0,
    "media-feature-range-notation": "prefix",
  },
};
