import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build", "eslint.config.mjs"] },
  typescript.configs.strictTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
);
