import js from "@eslint/js";

// The type checker finds undefined names, and knows the browser's own.
export default [{ ignores: ["static/codemirror.js"] }, js.configs.recommended, { rules: { "no-undef": "off" } }];
