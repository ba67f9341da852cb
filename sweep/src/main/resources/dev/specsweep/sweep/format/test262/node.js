// Arguments: the mode (sloppy, strict, raw or module), the test, and the harness files.
const { readFileSync, writeSync } = require("fs");
const { pathToFileURL } = require("url");
const vm = require("vm");
const [mode, test, ...harness] = process.argv.slice(2);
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

async function importTest() {
  try {
    await import(url);
    host.tell("Evaluated");
  } catch (error) {
    host.threw("unknown", error);
  }
}

// Plain `node FILE` would wrap a test in a function, and it must be global code.
function runTest(source) {
  let script;
  if (
    host.attempt("parse", () => (script = new vm.Script(source, options))) &&
    host.attempt("runtime", () => script.runInThisContext({ displayErrors: false }))
  ) {
    host.tell("Evaluated");
  }
}

const source = (mode === "strict" ? '"use strict";\n' : "") + readFileSync(test, "utf8");
const load = (filename) => vm.runInThisContext(readFileSync(filename, "utf8"), { filename });
if (host.attempt("harness", () => harness.forEach(load))) {
  mode === "module" ? importTest() : runTest(source);
}
