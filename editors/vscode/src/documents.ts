import type { DocumentSelector } from "vscode-languageclient/node";

export const SCRIPTS = "**/*.{ts,tsx,js,jsx,mts,cts,mjs,cjs}";

/** By name, since a file's language depends on the other extensions installed. The server decides. */
const PATTERNS = [
  SCRIPTS,
  "**/*.{jsonl,feature}",
  "**/{suitewise,qaiq}.config.json",
  "**/*.{yml,yaml}",
  "**/*{Dockerfile,dockerfile,Containerfile,Jenkinsfile,jenkinsfile}*",
];

/** A buffer that was never saved has no name to go by. */
const UNTITLED = ["typescript", "typescriptreact", "javascript", "javascriptreact", "jsonl"];

export const DOCUMENTS: DocumentSelector = [
  ...PATTERNS.map((pattern) => ({ scheme: "file", pattern })),
  ...UNTITLED.map((language) => ({ scheme: "untitled", language })),
];
