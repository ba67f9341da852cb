// Arguments: the mode (sloppy, strict, raw or module), the test, and the harness files. For a
// negative test, a colon and its phase follow the mode, and the phase of its error is worked out.
// Or: "batch", a mark, and those arguments for each of several scripts, joined by tabs.
const { readFileSync, writeSync } = require("fs");
const { pathToFileURL } = require("url");
const vm = require("vm");
const [how, test, ...harness] = process.argv.slice(2);
const [mode, negative] = how.split(":");
const { gc, structuredClone } = globalThis;
const url = pathToFileURL(test);
process.on("unhandledRejection", () => {});
process.on("uncaughtException", (error) => host.threw("runtime", error));

const host = makeHost((line) => writeSync(1, line + "\n"));
const options = {
  filename: test,
  importModuleDynamically:
    vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER ?? ((name) => import(new URL(name, url))),
};

function install(global, evalScript) {
  return host.install(global, {
    evalScript,
    gc,
    detachArrayBuffer(buffer) {
      try {
        new Uint8Array(buffer);
      } catch (alreadyDetached) {
        return;
      }
      structuredClone(buffer, { transfer: [buffer] });
    },
    createRealm() {
      const context = vm.createContext();
      return install(vm.runInContext("this", context), (source) => vm.runInContext(source, context));
    },
  });
}
install(globalThis, (source) => vm.runInThisContext(source, options));

// import() does not say how far it got, so this parses and links the module again, without running it.
async function phaseOfModule() {
  const modules = new Map();
  function compile(href, type) {
    if (!modules.has(href)) {
      const text = readFileSync(new URL(href), "utf8");
      if (type === "json") JSON.parse(text);
      modules.set(href, new vm.SourceTextModule(type ? "export default 0;" : text, { identifier: href }));
    }
    return modules.get(href);
  }
  let phase = "parse";
  try {
    const root = compile(url.href);
    phase = "resolution";
    await root.link((name, from, extra) =>
      compile(new URL(name, from.identifier).href, (extra.attributes ?? extra.assert)?.type));
    return "runtime";
  } catch (error) {
    return phase;
  }
}

async function importTest() {
  try {
    await import(url);
    host.tell("Evaluated");
  } catch (error) {
    host.threw(negative ? await phaseOfModule() : "unknown", error);
  }
}

// Plain `node FILE` would wrap a test in a function, and it must be global code.
function runTest(mode, filename, run) {
  const source = (mode === "strict" ? '"use strict";\n' : "") + readFileSync(filename, "utf8");
  let script;
  if (
    host.attempt("parse", () => (script = new vm.Script(source, { ...options, filename }))) &&
    host.attempt("runtime", () => run(script))
  ) {
    host.tell("Evaluated");
  }
}

// Each test gets a new realm. Only the compiled harness files are shared.
async function runBatch(mark, tests) {
  const compiled = new Map();
  for (const [how, test, ...harness] of tests.map((word) => word.split("\t"))) {
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
    const run = (script) => script.runInContext(context, { displayErrors: false });
    install(vm.runInContext("this", context), (source) => vm.runInContext(source, context));
    const load = (filename) => {
      if (!compiled.has(filename)) compiled.set(filename, new vm.Script(readFileSync(filename, "utf8"), { filename }));
      run(compiled.get(filename));
    };
    if (host.attempt("harness", () => harness.forEach(load))) runTest(how.split(":")[0], test, run);
    await new Promise(setImmediate);
    [1, 2].forEach((stream) => writeSync(stream, mark + "0\n"));
  }
}

const load = (filename) => vm.runInThisContext(readFileSync(filename, "utf8"), { filename });
if (mode === "batch") {
  runBatch(test, harness);
} else if (host.attempt("harness", () => harness.forEach(load))) {
  mode === "module" ? importTest() : runTest(mode, test, (script) => script.runInThisContext({ displayErrors: false }));
}
