/* The least that any runner must do: start each spec once for each side, and wait for it. */
#include <fcntl.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* One worker's loop. A single parent for all would stand still during each spawn. */
static int work(char **specs, int count, atomic_int *next) {
  posix_spawn_file_actions_t discard;
  posix_spawn_file_actions_init(&discard);
  posix_spawn_file_actions_addopen(&discard, 1, "/dev/null", O_WRONLY, 0);
  for (int i; (i = atomic_fetch_add(next, 1)) < count;) {
    for (int side = 0; side < 2; side++) {
      char *command[] = {"sh", specs[i], NULL};
      if (posix_spawn(NULL, "/bin/sh", &discard, NULL, command, environ) != 0) return 1;
      wait(NULL);
    }
  }
  return 0;
}

/* Usage: floor WORKERS SPEC... */
int main(int argc, char **argv) {
  atomic_int *next = mmap(NULL, sizeof *next, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  if (argc < 2 || next == MAP_FAILED) return 2;
  for (int workers = atoi(argv[1]); workers > 0; workers--) {
    pid_t worker = fork();
    if (worker < 0) return 1;
    if (worker == 0) _exit(work(argv + 2, argc - 2, next));
  }
  int failed = 0;
  for (int status; wait(&status) > 0;) failed |= status != 0;
  return failed;
}
