import js from "@eslint/js";
import { defineConfig } from "eslint/config";

// The type check knows the globals, those of Node and those of the page.
export default defineConfig(js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error" } });
