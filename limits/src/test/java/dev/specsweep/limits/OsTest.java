package dev.specsweep.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.specsweep.limits.os.Errno;
import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.Signals;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compiles the helper, and what Java believes of a system, against that system's headers. zig has
 * them all.
 */
@Tag("slow")
class OsTest {
  @TempDir Path temp;

  private static String holds(String expression, long value) {
    return "_Static_assert(%s == %d, \"\");\n".formatted(expression, value);
  }

  @ParameterizedTest
  @CsvSource({
    "LINUX, x86_64-linux-musl",
    "LINUX, aarch64-linux-musl",
    "MACOS, x86_64-macos",
    "MACOS, aarch64-macos"
  })
  void theConstantsAreTheSystemsOwn(Os os, String target) throws Exception {
    StringBuilder facts = new StringBuilder("#define _GNU_SOURCE\n");
    for (String header : List.of("errno", "fcntl", "signal", "sys/ioctl", "sys/socket")) {
      facts.append("#include <" + header + ".h>\n");
    }
    facts.append(holds("O_CLOEXEC", os.closeOnExec)).append(holds("TIOCGWINSZ", os.getWindowSize));
    IntStream.range(1, 200)
        .filter(number -> os.errno(number) != Errno.OTHER)
        .forEach(number -> facts.append(holds(os.errno(number).name(), number)));
    IntStream.range(0, os.signals().size())
        .forEach(i -> facts.append(holds("SIG" + os.signals().get(i), i + 1)));
    facts.append(holds("SIGXCPU", Signals.XCPU)).append(holds("SIGXFSZ", Signals.XFSZ));
    if (os == Os.LINUX) {
      facts.append(holds("SOCK_CLOEXEC", os.socketCloseOnExec));
    } else {
      facts
          .append("#include <libproc.h>\n")
          .append(holds("PROC_PGRP_ONLY", MacTable.PROC_PGRP_ONLY))
          .append(holds("PROC_PPID_ONLY", MacTable.PROC_PPID_ONLY));
    }
    compile(target, Files.writeString(temp.resolve("facts.c"), facts));
    compile(target, Path.of("src/main/c/helper.c"));
    compile(target, Path.of("src/main/c/platform.c"));
    compile(target, Path.of("src/main/c/confine.c"));
  }

  private void compile(String target, Path source) throws Exception {
    assumeTrue(
        "true".equals(System.getenv("CI"))
            || new ProcessBuilder("sh", "-c", "command -v zig").start().waitFor() == 0,
        "needs the program zig");
    ProcessBuilder zig =
        new ProcessBuilder(
            "zig",
            "cc",
            "-target",
            target,
            "-Wall",
            "-Wextra",
            "-Werror",
            "-c",
            "-o",
            temp + "/out.o",
            source.toString());
    zig.environment().put("ZIG_GLOBAL_CACHE_DIR", temp.toString());
    Process process = zig.redirectErrorStream(true).start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void theTableForOtherSystemsSeesAChildAsleep() throws Exception {
    Process sleeper = new ProcessBuilder("sleep", "40").start();
    try {
      ProcessTable table = new OshiTable();
      int pid = (int) sleeper.pid();
      assertThat(table.read((int) ProcessHandle.current().pid()).orElseThrow().children())
          .contains(pid);
      assumeTrue(Os.CURRENT != Os.MACOS, "OSHI misreads macOS's states");
      while (table.read(pid).orElseThrow().busy()) {
        Thread.onSpinWait();
      }
      assertThat(table.read(pid).orElseThrow().resident()).isPositive();
    } finally {
      sleeper.destroyForcibly();
    }
  }
}
