package dev.specsweep.record.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreeMemoryTest {
  @TempDir Path root;

  private void write(String name, String text) throws IOException {
    Files.writeString(
        Folders.create(root.resolve(name).getParent()).resolve(root.resolve(name).getFileName()),
        text);
  }

  private boolean isShort() {
    return new FreeMemory(root.toString()).isShort();
  }

  @BeforeEach
  void aRoomyMachine() throws IOException {
    write(
        "proc/meminfo",
        "MemTotal:       16000000 kB\nMemFree: 1 kB\nMemAvailable:   12000000 kB\n");
  }

  @Test
  void theMachineIsShortBelowAFifth() throws IOException {
    assertThat(isShort()).isFalse();
    write("proc/meminfo", "MemTotal:       16000000 kB\nMemAvailable:    3000000 kB\n");
    assertThat(isShort()).isTrue();
  }

  @Test
  void anAncestorsLimitCountsAndItsCacheDoesNot() throws IOException {
    write("proc/self/cgroup", "0::/job/step\n");
    write("sys/fs/cgroup/job/step/memory.max", "max\n");
    write("sys/fs/cgroup/job/memory.max", "2000000000\n");
    write("sys/fs/cgroup/job/memory.current", "1900000000\n");
    assertThat(isShort()).isTrue();
    write("sys/fs/cgroup/job/memory.stat", "active_file 5\ninactive_file 1000000000\n");
    assertThat(isShort()).isFalse();
  }

  @Test
  void aContainerOnTheFirstCgroupVersionSeesItsLimitAtTheMountPoint() throws IOException {
    write("proc/self/cgroup", "4:memory:/docker/abc\n0::/\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    write("sys/fs/cgroup/memory/memory.usage_in_bytes", "990000000\n");
    assertThat(isShort()).isFalse();
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000000000\n");
    assertThat(isShort()).isTrue();
  }

  @Test
  void activeCacheIsFreeAndTheHighMarkIsALimit() throws IOException {
    write("proc/self/cgroup", "0::/\n");
    write("sys/fs/cgroup/memory.max", "max\n");
    write("sys/fs/cgroup/memory.high", "2000000000\n");
    write("sys/fs/cgroup/memory.current", "1900000000\n");
    assertThat(isShort()).isTrue();
    write("sys/fs/cgroup/memory.stat", "inactive_file 5\nactive_file 1000000000\n");
    assertThat(isShort()).isFalse();
  }

  @Test
  void processesAreShortNearTheUsersLimitOrACgroups() throws IOException {
    write(
        "proc/self/limits",
        "Max cpu time  unlimited  unlimited  seconds\nMax processes   100   500   processes\n");
    write("proc/loadavg", "0.1 0.2 0.3 1/490 77\n");
    assertThat(new ProcessRoom(root.toString(), false).isShort()).isTrue();
    assertThat(new ProcessRoom(root.toString(), true).isShort()).isFalse();
    write("proc/self/cgroup", "0::/job/step\n");
    write("sys/fs/cgroup/job/pids.max", "200\n");
    write("sys/fs/cgroup/job/pids.current", "199\n");
    assertThat(new ProcessRoom(root.toString(), true).isShort()).isTrue();
    assertThat(new ProcessRoom(root.toString(), false).lowest())
        .contains(new ProcessRoom.Ceiling("the cgroup's pids.max", 200));
  }
}
