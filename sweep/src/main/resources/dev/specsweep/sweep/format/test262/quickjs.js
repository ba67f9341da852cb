// Arguments: the mode (sloppy, strict, raw or module), the test, and the harness files.
var std = globalThis.std, os = globalThis.os;
var mode = scriptArgs[1], test = scriptArgs[2], harness = scriptArgs.slice(3);
delete globalThis.std;
delete globalThis.os;

var host = makeHost(globalThis.print);
host.install(globalThis, {
  evalScript: function (source) { return std.evalScript(source); },
  gc: function () { std.gc(); },
  detachArrayBuffer: host.detachArrayBuffer
});

// An evaluated script has no path of its own, so its imports start from the working folder.
os.chdir(test.slice(0, test.lastIndexOf("/")));

async function importTest() {
  try {
    await import(test);
    host.tell("Evaluated");
  } catch (error) {
    host.threw("unknown", error);
  }
}

var source = (mode === "strict" ? '"use strict";\n' : "") + std.loadFile(test);
if (host.attempt("harness", function () { for (var file of harness) std.loadScript(file); })) {
  if (mode === "module") {
    importTest();
  } else if (host.attempt("unknown", function () { std.evalScript(source); })) {
    host.tell("Evaluated");
  }
}
