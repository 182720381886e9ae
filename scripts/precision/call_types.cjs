// Asks the TypeScript compiler what calls return, and where their functions are declared.
const path = require('node:path');

const PLAYWRIGHT = /\/node_modules\/(playwright(-core)?|@playwright\/[^/]+)\//;

module.exports = ({ root, calls }, load, neighbour) => {
  const ts = load('typescript');
  load.resolve('@playwright/test'); // Without its typings, nearly every call would be untyped.
  const files = [...new Set(calls.map((call) => path.join(root, call.path)))];
  const program = createProgram(ts, files, neighbour);
  const checker = program.getTypeChecker();
  const playwrightNames = methodNames(ts, program);
  const indexes = new Map(files.map((file) => [file, callsByEnd(ts, program.getSourceFile(file))]));

  const returns = (type) => {
    if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return 'unknown';
    const forms = type.isUnion() ? type.types : [type];
    return forms.some((form) => form.getProperty('then')) ? 'promise' : 'other';
  };
  const origin = (node, name) => {
    const file = checker.getResolvedSignature(node)?.declaration?.getSourceFile().fileName;
    if (!file) return playwrightNames.has(name) ? 'playwright' : 'unknown';
    if (PLAYWRIGHT.test(file)) return 'playwright';
    return file.includes('/node_modules/') ? 'package' : 'suite';
  };
  return calls.map((call) => {
    const node = indexes.get(path.join(root, call.path)).get(call.end);
    if (!node) return { returns: 'unknown', origin: 'unknown' };
    return { returns: returns(checker.getTypeAtLocation(node)), origin: origin(node, call.name) };
  });
};

// An import is resolved by its file's nearest tsconfig, and failing that from the given packages.
function createProgram(ts, files, neighbour) {
  const options = {
    allowJs: true,
    jsx: ts.JsxEmit.Preserve,
    module: ts.ModuleKind.Preserve,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    noEmit: true,
    noImplicitThis: true,
    target: ts.ScriptTarget.ESNext,
    types: [],
  };
  const configs = new Map();
  const optionsFor = (file) => {
    const config = ['tsconfig.json', 'jsconfig.json']
      .map((name) => ts.findConfigFile(path.dirname(file), ts.sys.fileExists, name))
      .find(Boolean);
    if (config && !configs.has(config)) {
      const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
      configs.set(config, ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options);
    }
    return { ...configs.get(config), ...options };
  };
  const host = ts.createCompilerHost(options);
  host.resolveModuleNameLiterals = (literals, file) =>
    literals.map(({ text }) => {
      const found = ts.resolveModuleName(text, file, optionsFor(file), host);
      if (found.resolvedModule || text.startsWith('.')) return found;
      return ts.resolveModuleName(text, neighbour, options, host);
    });
  return ts.createProgram(files, options, host);
}

// Keyed by the byte at which a call ends, counted without a byte order mark.
function callsByEnd(ts, source) {
  const calls = new Map();
  const visit = (node) => {
    if (ts.isCallExpression(node) && ts.isAwaitExpression(node.parent))
      calls.set(Buffer.byteLength(source.text.slice(0, node.end)), node);
    ts.forEachChild(node, visit);
  };
  visit(source);
  return calls;
}

function methodNames(ts, program) {
  const owners = ['Page', 'Locator', 'BrowserContext', 'Keyboard', 'Mouse', 'Route'];
  const members = program
    .getSourceFiles()
    .filter((source) => PLAYWRIGHT.test(source.fileName))
    .flatMap((source) => source.statements.filter(ts.isInterfaceDeclaration))
    .filter((declared) => owners.includes(declared.name.text))
    .flatMap((declared) => declared.members.filter(ts.isMethodSignature));
  return new Set(members.map((member) => member.name.text));
}
