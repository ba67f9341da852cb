// What every test262 host has in common. It is ES5, for young engines, and it takes what it needs
// of the built-ins at once, since tests replace them. It tells specsweep how a test went by lines
// on stdout that begin with "Test262:".
function makeHost(write) {
  var defineProperty = Object.defineProperty;
  var toString = String;
  var stringify = JSON.stringify;
  var realm = Function("return this")();

  function tell(event) {
    write("\nTest262:" + event);
  }

  function define(object, name, value) {
    defineProperty(object, name, { value: value, writable: true, configurable: true });
  }

  // Gives a realm `print` and `$262`. A test that touches what `offers` lacks is skipped.
  function install(global, offers) {
    var $262 = { global: global };
    "AbstractModuleSource IsHTMLDDA agent createRealm detachArrayBuffer evalScript gc"
      .split(" ")
      .forEach(function (name) {
        if (offers[name]) return define($262, name, offers[name]);
        defineProperty($262, name, {
          configurable: true,
          get: function () {
            tell("Lacks:$262." + name);
            throw "the host lacks $262." + name;
          }
        });
      });
    define(global, "print", function print(value) {
      write(toString(value));
    });
    if (!("$262" in global)) define(global, "$262", $262);
    return global.$262;
  }

  // In ES5 a function has no name, but a global may hold it.
  function nameOf(error) {
    var names = ["Test262Error", error.name];
    for (var i = 0; i < names.length; i++) if (realm[names[i]] === error.constructor) return names[i];
  }

  // The phase is "harness", "parse", "resolution" or "runtime"; "early" for an error before the
  // first statement of a script that may have parsed; or "unknown".
  function threw(phase, error) {
    var type = typeof error;
    var message = "";
    try {
      if (error !== null && (type === "object" || type === "function")) {
        type = error.constructor.name || nameOf(error);
        message = error.message === undefined ? "" : toString(error.message);
      } else {
        message = toString(error);
      }
    } catch (unprintable) {}
    tell("Threw:" + phase + ":" + type + ":" + stringify(message));
  }

  // Takes a step, and reports its error. False if there was one.
  function attempt(phase, step) {
    try {
      step();
      return true;
    } catch (error) {
      threw(phase, error);
      return false;
    }
  }

  var transfer = typeof ArrayBuffer === "function" && ArrayBuffer.prototype.transfer;
  var detach = transfer && Function.prototype.call.bind(transfer);
  return {
    tell: tell,
    install: install,
    threw: threw,
    attempt: attempt,
    detachArrayBuffer: detach && function (buffer) {
      if (!buffer.detached) detach(buffer, 0);
    }
  };
}
