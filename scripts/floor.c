/* The least that any runner must do: start each spec once for each side, and wait for it. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

/* Usage: floor WORKERS < the specs' paths */
int main(int argc, char **argv) {
  int workers = argc > 1 ? atoi(argv[1]) : 1, running = 0;
  posix_spawn_file_actions_t discard;
  posix_spawn_file_actions_init(&discard);
  posix_spawn_file_actions_addopen(&discard, 1, "/dev/null", O_WRONLY, 0);
  for (char spec[4096]; scanf("%4095s", spec) == 1;) {
    for (int side = 0; side < 2; side++) {
      char *command[] = {"sh", spec, NULL};
      if (running == workers && wait(NULL) > 0) running--;
      if (posix_spawn(NULL, "/bin/sh", &discard, NULL, command, environ) != 0) return 1;
      running++;
    }
  }
  while (wait(NULL) > 0) continue;
  return 0;
}
