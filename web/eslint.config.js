// ESLint runs from the repository's root, since the reports' scripts lie in the Rust package.

import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["web/{dist,pkg}", "web/binding/*.d.ts"] },
  js.configs.recommended,
  { files: ["src/**", "web/tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/tests/**", "web/binding/**"], languageOptions: { globals: globals.node } },
  { files: ["web/offline/**"], languageOptions: { globals: { ...globals.serviceworker, SITE: "readonly" } } },
  {
    files: ["web/src/**/*.{ts,tsx}", "web/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked, hooks.configs["recommended-latest"]],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
);
