// `make lint` puts the pinned packages on NODE_PATH.
const { configs } = require("@eslint/js");

module.exports = [
  { files: ["**/*.js"], ...configs.recommended },
  // The type checker knows the browser's globals, and so finds undefined names better.
  { files: ["**/*.js"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
];
