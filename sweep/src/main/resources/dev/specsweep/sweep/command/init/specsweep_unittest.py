"""Runs one module's tests, and prints a line for each. Usage: specsweep_unittest.py ROOT PACKAGE FILE

With --batch MARK FILE... in place of FILE, it forks for each.

If ROOT is itself a package, as CPython's Lib/test is, it is imported under the name PACKAGE.
"""
import os
import sys

# A file in this script's own folder must not stand in for a standard module.
if __name__ == "__main__" and os.path.realpath(sys.path[0]) == os.path.dirname(os.path.realpath(__file__)):
    del sys.path[0]

import collections
import functools
import importlib
import importlib.util
import unittest
import warnings
from os import getpid, write  # Tests patch the attributes of os.

# Tests replace and close sys.stdout, and their children write to the same pipe.
out = os.dup(1)
own_pid = getpid()
sys.dont_write_bytecode = True


def say(*fields):
    if getpid() == own_pid:
        line = "\nunittest: " + "\t".join(" ".join(field.split()) for field in fields) + "\n"
        write(out, line.encode("utf-8", "backslashreplace"))


def describe(error):
    kind, value = error[0], error[1]
    try:
        text = str(value).strip().split("\n")[0][:500]
    except Exception:
        text = ""
    return kind.__name__ + (": " + text if text else "")


def label(subtest):
    """A subtest's message and parameters, as unittest prints them."""
    try:
        return subtest.id()[len(subtest.test_case.id()) + 1 :][:200]
    except Exception:
        return "(<subtest>)"


class Result(unittest.TestResult):
    """One line for each test, and one for each subtest that fails or skips."""

    def __init__(self, module):
        super().__init__()
        self.prefix = module + "."
        self.current = None

    def name(self, test):
        return test.id().replace(self.prefix, "", 1)

    def startTest(self, test):
        super().startTest(test)
        self.current, self.outcomes, self.labels = test, [], collections.Counter()
        self.subtest_failed = False

    def stopTest(self, test):
        super().stopTest(test)
        if self.current is not None:
            if not self.outcomes and sys.exc_info()[0] is not None:  # As by KeyboardInterrupt.
                self.outcomes.append(("error", describe(sys.exc_info())))
            # The first failure counts. A test skips only if nothing else can be said of it.
            rank = {"failed": 0, "error": 0, "skipped": 1, "ok": 2, "subtest skipped": 3}
            result, message = min(self.outcomes or [("ok", "")], key=lambda one: rank[one[0]])
            say(result.split()[-1], self.name(test), message)
        self.current = None

    def note(self, test, result, message):
        if self.current is None:  # setUpClass, or another fixture.
            return say(result, self.name(test), message)
        if self.subtest_failed:  # The test's own line has that failure, and would hide this one.
            self.say_subtest("outside", result, message)
        self.outcomes.append((result, message))

    def say_subtest(self, text, result, message):
        self.labels[text] += 1
        number = " #%d" % self.labels[text] if self.labels[text] > 1 else ""
        say(result, "%s [subtest %s%s]" % (self.name(self.current), text, number), message)

    def addError(self, test, error):
        self.note(test, "error", describe(error))

    def addFailure(self, test, error):
        self.note(test, "failed", describe(error))

    def addSubTest(self, test, subtest, error):
        if error is not None:
            self.say_subtest(label(subtest), "failed", describe(error))
            self.outcomes.append(("failed", describe(error)))
            self.subtest_failed = True
            return
        self.outcomes.append(("ok", ""))
        # Only their order tells such subtests apart. The repr of a parameter may do anything.
        if not getattr(subtest, "params", None):
            self.labels[label(subtest)] += 1

    def addSkip(self, test, reason):
        if self.current is not None and getattr(test, "test_case", None) is self.current:
            self.say_subtest(label(test), "skipped", str(reason))
            self.outcomes.append(("subtest skipped", str(reason)))
        else:
            self.note(test, "skipped", str(reason))

    def addExpectedFailure(self, test, error):
        self.note(test, "skipped", "expected failure")

    def addUnexpectedSuccess(self, test):
        self.note(test, "failed", "unexpected success")


@functools.lru_cache(maxsize=None)
def import_package(root, package):
    spec = importlib.util.spec_from_file_location(package, os.path.join(root, "__init__.py"))
    sys.modules[package] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[package])


def import_file(root, package, path):
    """Gives the file's module, and the name that it was imported by."""
    parts = os.path.relpath(path, root)[: -len(".py")].split(os.sep)
    if os.path.exists(os.path.join(root, "__init__.py")):
        os.environ["SPECSWEEP_UNITTEST_PACKAGE"] = package + "/" + root
        import_package(root, package)
        parts.insert(0, package)
    else:
        sys.path.insert(0, root)
        sys.path.append(os.path.dirname(path))  # Last, so that a sibling hides no other module.
    name = ".".join(parts)
    origin = getattr(importlib.util.find_spec(name), "origin", None)
    if origin and os.path.realpath(origin) != os.path.realpath(path):
        raise ImportError("%s is the name of another module; rename the file or its folder" % name)
    return importlib.import_module(name), name


def main():
    try:
        module, name = import_file(*sys.argv[1:4])
    except unittest.SkipTest as reason:
        return say("the module skips: " + str(reason))
    result = Result(name)
    tests = unittest.defaultTestLoader.loadTestsFromModule(module)
    if not sys.warnoptions:  # As under `python -m unittest`.
        warnings.simplefilter("default")
    tests.run(result)
    say("ran %d" % result.testsRun)


def files_left():
    return [sorted(os.listdir(folder)) for folder in (".", os.environ["HOME"], os.environ["TMPDIR"])]


def fork_for_each(root, package, _option, mark, *files):
    """Returns in each child, with the arguments of a run alone."""
    global own_pid
    if not hasattr(os, "fork"):
        sys.exit()
    if os.path.exists(os.path.join(root, "support", "__init__.py")) and package == "test":
        import_package(root, package)
        importlib.import_module("test.support")
    before = files_left()
    for file in files:
        pid = os.fork()
        if pid == 0:
            os.setsid()
            own_pid = getpid()
            sys.argv[3:] = [file]
            return
        status = os.waitpid(pid, 0)[1]
        code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else 128 + os.WTERMSIG(status)
        try:
            os.killpg(pid, 0)
            break  # Its children may still print, so it must run alone.
        except OSError:
            pass
        for stream in (1, 2):
            write(stream, ("%s%d\n" % (mark, code)).encode())
        if files_left() != before:
            break
    os._exit(0)


if __name__ == "__main__":
    if sys.argv[3] == "--batch":
        fork_for_each(*sys.argv[1:])
    main()
elif "SPECSWEEP_UNITTEST_PACKAGE" in os.environ:
    # A child that multiprocessing spawns imports this script, and then the tests by the package's name.
    package, root = os.environ["SPECSWEEP_UNITTEST_PACKAGE"].split("/", 1)
    import_package(root, package)
