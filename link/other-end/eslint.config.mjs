import js from "@eslint/js";

const globals = { Buffer: "readonly", console: "readonly", process: "readonly" };

export default [js.configs.recommended, { languageOptions: { globals } }];
