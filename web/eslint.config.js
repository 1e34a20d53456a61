import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["**/page/**/*.js", "wasm/js/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Pasted text and the server's text must only ever be shown as text.",
        })),
      ],
    },
  },
  { files: ["**/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  {
    // Tests run in Node, and hand some functions to the browser.
    files: ["**/e2e/**/*.js", "**/bench.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
