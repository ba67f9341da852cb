"""Runs one module's tests, and prints a line for each. Usage: specsweep_unittest.py ROOT PACKAGE FILE

If ROOT is itself a package, as CPython's Lib/test is, it is imported under the name PACKAGE.
"""
import importlib
import importlib.util
import os
import sys
import unittest

# Tests replace and close sys.stdout, and their children write to the same pipe.
out = os.dup(1)
own_pid = os.getpid()


def say(*fields):
    if os.getpid() == own_pid:
        line = "\nunittest: " + "\t".join(" ".join(field.split()) for field in fields) + "\n"
        os.write(out, line.encode("utf-8", "backslashreplace"))


def describe(error):
    kind, value = error[0], error[1]
    try:
        text = str(value).strip().split("\n")[0][:500]
    except Exception:
        text = ""
    return kind.__name__ + (": " + text if text else "")


class Result(unittest.TestResult):
    """One line for each test. A failure outranks a skip, and the first one counts."""

    def __init__(self, module):
        super().__init__()
        self.prefix = module + "."
        self.current = None

    def name(self, test):
        return test.id().replace(self.prefix, "", 1)

    def startTest(self, test):
        super().startTest(test)
        self.current, self.outcome = test, ("ok", "")

    def stopTest(self, test):
        super().stopTest(test)
        if self.current is not None:
            say(self.outcome[0], self.name(test), self.outcome[1])
        self.current = None

    def note(self, test, result, message):
        if self.current is None:  # setUpClass, or another fixture.
            say(result, self.name(test), message)
        elif self.outcome[0] in ("ok", "skipped"):
            self.outcome = (result, message)

    def addError(self, test, error):
        self.note(test, "error", describe(error))

    def addFailure(self, test, error):
        self.note(test, "failed", describe(error))

    def addSubTest(self, test, subtest, error):
        if error is not None:
            self.note(test, "failed", describe(error))

    def addSkip(self, test, reason):
        self.note(test, "skipped", str(reason))

    def addExpectedFailure(self, test, error):
        self.note(test, "skipped", "expected failure")

    def addUnexpectedSuccess(self, test):
        self.note(test, "failed", "unexpected success")


def module_name(root, package, path):
    """Makes the file importable, and gives the name to import it by."""
    parts = os.path.relpath(path, root)[: -len(".py")].split(os.sep)
    if os.path.exists(os.path.join(root, "__init__.py")):
        spec = importlib.util.spec_from_file_location(package, os.path.join(root, "__init__.py"))
        sys.modules[package] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[package])
        return ".".join([package] + parts)
    sys.path[:0] = [root, os.path.dirname(path)]
    return ".".join(parts)


def main():
    root, package, path = sys.argv[1:4]
    del sys.path[0]  # This script's own folder.
    sys.dont_write_bytecode = True
    name = module_name(root, package, path)
    try:
        module = importlib.import_module(name)
    except unittest.SkipTest as reason:
        return say("the module skips: " + str(reason))
    result = Result(name)
    unittest.defaultTestLoader.loadTestsFromModule(module).run(result)
    say("ran %d" % result.testsRun)


if __name__ == "__main__":
    main()
