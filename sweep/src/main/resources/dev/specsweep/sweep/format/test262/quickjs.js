// Arguments: the mode (sloppy, strict, raw or module), the test, and the harness files. For a
// negative test, a colon and its phase follow the mode, and the phase of its error is worked out.
var std = globalThis.std, os = globalThis.os;
var mode = scriptArgs[1].split(":")[0], negative = scriptArgs[1].split(":")[1];
var test = scriptArgs[2], harness = scriptArgs.slice(3);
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

var strict = mode === "strict" ? '"use strict";\n' : "";
var source = std.loadFile(test);

// QuickJS cannot parse a text without running it, so a negative test calls this first.
var began = false;
var marked = negative && mode !== "raw";
if (marked) globalThis.$specsweep = function () { began = true; delete globalThis.$specsweep; };

function temporary(name, text) {
  var path = std.getenv("TMPDIR") + "/" + name;
  var file = std.open(path, "w");
  file.puts(text);
  file.close();
  return path;
}

// A copy that parses gets as far as its missing import, which is no SyntaxError.
async function phaseOfModule() {
  if (began) return "runtime";
  try {
    await import(temporary("copy.js", 'import "./missing.js";' + source.replace(/^#!/, "/" + "/")));
  } catch (error) {
    if (error instanceof SyntaxError) return "parse";
  }
  return "resolution";
}

// No module is evaluated until all are linked.
async function importTest() {
  try {
    if (marked) temporary("first.js", "$specsweep();");
    await import(marked ? temporary("both.js", 'import "./first.js"; import ' + JSON.stringify(test) + ";") : test);
    host.tell("Evaluated");
  } catch (error) {
    host.threw(marked ? await phaseOfModule() : "unknown", error);
  }
}

// In a block that never runs, a text is only parsed, and its declarations clash with no global.
function phaseOfScript() {
  if (began) return "runtime";
  try {
    std.evalScript(strict + "if (0) {" + source + "\n}");
    return "early";
  } catch (error) {
    return "parse";
  }
}

function runTest() {
  try {
    std.evalScript(strict + (marked ? "$specsweep();" : "") + source);
    host.tell("Evaluated");
  } catch (error) {
    host.threw(marked ? phaseOfScript() : "unknown", error);
  }
}

if (host.attempt("harness", function () { for (var file of harness) std.loadScript(file); })) {
  mode === "module" ? importTest() : runTest();
}
