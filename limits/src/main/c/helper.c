/*
 * Starts one command at a time for the JVM, and does only what a JVM cannot: set the process
 * state between fork and exec, keep every descendant in reach, and report the raw wait status.
 *
 *   helper group OPTIONS FOLDER...   descendants are found by process group (portable)
 *   helper tree OPTIONS FOLDER...    descendants are adopted, as a subreaper (Linux)
 *   helper view OPTIONS ARGS...      the same, inside a private view (Linux; see view_build)
 *   helper probe FILE                says what confinement refuses here, and exits
 *   helper shell SCRIPT FOLDER...    becomes a confined shell on the caller's descriptors
 *
 * OPTIONS is one word. With "confine" in it, runs can write only to the folders, and signal only
 * their own processes and the helper. With "binds", Java hears when a run takes a fixed port.
 *
 * Descriptor 0 is a socket to Java. Both directions carry frames: a type byte, a 32-bit length
 * in host order, and that many bytes. Helper.java lists the types.
 */
#define _GNU_SOURCE
#include "helper.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define MAXRSS_UNIT 1
#else
#define MAXRSS_UNIT 1024
#endif
#ifdef __linux__
#define fork_to_exec vfork
#else
#define fork_to_exec fork
#endif

enum { JAVA = 0, HEADER = 5, CHUNK = 65536, QUIET_MS = 8, LINGER_US = 2000 };

struct request {
  rlim_t cpu_seconds, file_bytes, processes;
  long long uid, gid;
  int64_t hold_us;
  bool own_network, must_succeed, merged;
  char *folder, *input, *program, **argv, **envp;
};

/* The payload of the closing frame. */
struct report {
  int64_t status, user_us, system_us, peak_bytes, written, reusable, elapsed_us, left;
};

static bool adopting, in_view;
static int child_ended[2], binds = -1;

/* Memory that the guard and a child before its exec have too. */
static struct {
  volatile pid_t running; /* The main process, until it is swept. */
  char failure[512];      /* Why it could not start, or empty. */
} *shared;

/* Frames wait here for a moment, so that a short run wakes Java once. */
static char outbox[2 * CHUNK];
static size_t outbox_used;
static int64_t outbox_due;

/*
 * A series of runs is reported at once, behind a frame that counts them. Sending anything ends the
 * series, so Java never samples or stops a run while another follows it.
 */
static bool in_series;
static struct {
  int64_t begun, ended;
} series;

static int64_t now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* When Java is gone this process just exits: its guard kills whatever is left. */
static void flush(void) {
  if (in_series) memcpy(outbox + HEADER, &series, sizeof series);
  in_series = false;
  for (size_t sent = 0; sent < outbox_used;) {
    ssize_t n = write(JAVA, outbox + sent, outbox_used - sent);
    if (n < 0 && errno != EINTR) _exit(0);
    if (n > 0) sent += (size_t)n;
  }
  outbox_used = 0;
}

static void post(char type, const void *data, size_t size) {
  uint32_t length = (uint32_t)size;
  if (outbox_used + HEADER + size > sizeof outbox) flush();
  if (outbox_used == 0) outbox_due = now_us() + LINGER_US;
  outbox[outbox_used] = type;
  memcpy(outbox + outbox_used + 1, &length, sizeof length);
  memcpy(outbox + outbox_used + HEADER, data, size);
  outbox_used += HEADER + size;
}

static void receive(void *into, size_t size) {
  for (size_t got = 0; got < size;) {
    ssize_t n = read(JAVA, (char *)into + got, size - got);
    if (n == 0 || (n < 0 && errno != EINTR)) _exit(0);
    if (n > 0) got += (size_t)n;
  }
}

static size_t describe_failure(char *text, size_t size, const char *step) {
  int error = errno;
  snprintf(text, size, "%d %s: %s", error, step, strerror(error));
  return strlen(text);
}

void die(const char *step) {
  char text[512];
  post('F', text, describe_failure(text, sizeof text, step));
  flush();
  _exit(1);
}

static void open_pipe(int ends[2]) {
  if (pipe_closed_on_exec(ends) != 0) die("pipe");
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
}

static int64_t microseconds(struct timeval time) {
  return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

/* Reaps one child into the report. Returns what wait4 does. */
static pid_t reap(struct report *report, int options) {
  int status;
  struct rusage usage;
  pid_t pid;
  do pid = wait4(-1, &status, options, &usage);
  while (pid < 0 && errno == EINTR);
  if (pid <= 0) return pid;
  if (pid == shared->running && report->status < 0) report->status = status;
  report->user_us += microseconds(usage.ru_utime);
  report->system_us += microseconds(usage.ru_stime);
  int64_t peak = (int64_t)usage.ru_maxrss * MAXRSS_UNIT;
  if (peak > report->peak_bytes) report->peak_bytes = peak;
  return pid;
}

/* Kills and reaps everything below. Each death hands its orphans to this process. */
static void sweep(struct report *report) {
  if (!adopting && shared->running > 0) {
    if (report->status < 0) kill(shared->running, SIGKILL); /* It may have no group yet. */
    kill(-shared->running, SIGKILL);
  }
  for (pid_t pid; (pid = reap(report, WNOHANG)) >= 0;) {
    if (pid == 0 && adopting && !kill_children()) break;
    if (pid > 0 || reap(report, 0) > 0) report->left++;
  }
  shared->running = 0;
}

/*
 * Forks, and returns in the child. The parent stays to resume the child if a spec stops it, and
 * to sweep if a spec kills it. It holds the socket open, so Java sees the end only after that.
 */
static void continue_under_guard(void) {
  if (adopting) adopt_orphans();
  pid_t child = fork();
  if (child < 0) die("fork");
  if (child == 0) return;
  int status;
  while (waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status)) kill(child, SIGCONT);
  sweep(&(struct report){0});
  _exit(0);
}

static void set_soft_limit(int resource, rlim_t wanted) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return;
  limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
  setrlimit(resource, &limit);
}

/* The pipes go to the new user too, or it could not open /dev/stdout. */
static bool change_user(uid_t uid, gid_t gid) {
  if (fchown(1, uid, gid) != 0 || fchown(2, uid, gid) != 0) errno = 0; /* Only Linux needs it. */
  return setgroups(0, NULL) == 0 && setgid(gid) == 0 && setuid(uid) == 0;
}

/* In the child. Returns only on failure, with the name of the step. */
static const char *become(const struct request *request, int out, int err) {
  if (setsid() < 0) return "setsid";
  if (in_view && view_separate(request->own_network) != 0) return "unshare";
  int in = open(request->input, O_RDONLY | O_CLOEXEC);
  if (in < 0) return "open the input";
  if (dup2(in, 0) < 0 || dup2(out, 1) < 0 || dup2(request->merged ? out : err, 2) < 0) return "dup2";
  struct rlimit cpu = {request->cpu_seconds, request->cpu_seconds + 1};
  if (request->cpu_seconds > 0 && setrlimit(RLIMIT_CPU, &cpu) != 0) return "set the CPU limit";
  struct rlimit file = {request->file_bytes, request->file_bytes};
  if (request->file_bytes > 0 && setrlimit(RLIMIT_FSIZE, &file) != 0) return "set the file limit";
  if (request->processes > 0) set_soft_limit(RLIMIT_NPROC, request->processes);
  if (request->uid >= 0 && !change_user((uid_t)request->uid, (gid_t)request->gid)) {
    return "change user";
  }
  if (chdir(request->folder) != 0) return "enter the working folder";
  die_with_parent();
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  execve(request->program, request->argv, request->envp);
  return "exec";
}

static void start(const struct request *request, int out, int err) {
  shared->failure[0] = '\0';
  pid_t pid = fork_to_exec();
  if (pid < 0) die("fork");
  if (pid == 0) {
    shared->running = getpid(); /* A spec can kill the helper before it gets to the line below. */
    describe_failure(shared->failure, sizeof shared->failure, become(request, out, err));
    _exit(127);
  }
  shared->running = pid;
}

/* Passes on what a pipe holds, and closes it at its end. True when there may be more. */
static bool relay(struct pollfd *pipe, char type) {
  static char chunk[CHUNK];
  if (pipe->fd < 0) return false;
  ssize_t n = read(pipe->fd, chunk, sizeof chunk);
  if (n > 0) post(type, chunk, (size_t)n);
  if (n == 0) {
    close(pipe->fd);
    pipe->fd = -1;
  }
  return n > 0;
}

static void reap_ended(struct report *report) {
  char signals[256];
  if (read(child_ended[0], signals, sizeof signals) < 0) return;
  while (reap(report, WNOHANG) > 0) {
    int64_t ended_main = report->status >= 0 ? shared->running : 0;
    int64_t progress[] = {report->user_us + report->system_us, ended_main};
    post('P', progress, sizeof progress);
  }
}

static void tell_of_bind(void) {
  post('B', "", 0);
  flush();
}

/* Relays output until the main process has ended and both pipes have closed, or Java says stop. */
static void attend(struct pollfd watched[5], struct report *report) {
  /* Output waits in its pipes at first, so that a short run wakes this process only at its end. */
  poll(watched + 2, 3, QUIET_MS);
  reap_ended(report);
  for (int i = 0; i < 2 && report->status >= 0; i++) {
    if (relay(&watched[i], (char)('1' + i))) relay(&watched[i], (char)('1' + i));
  }
  while (report->status < 0 || watched[0].fd >= 0 || watched[1].fd >= 0) {
    int64_t left_us = outbox_due - now_us();
    if (left_us <= 0) flush();
    if (poll(watched, 5, outbox_used > 0 ? (int)(left_us + 999) / 1000 : -1) <= 0) continue;
    if (watched[0].revents) relay(&watched[0], '1');
    if (watched[1].revents) relay(&watched[1], '2');
    if (watched[2].revents) reap_ended(report);
    if (watched[4].revents) binds_answer(binds, tell_of_bind);
    if (watched[3].revents) {
      char stop[HEADER];
      receive(stop, sizeof stop);
      return;
    }
  }
}

/* True when the next run of a series may follow. */
static bool run(const struct request *request) {
  int out[2], err[2];
  open_pipe(out);
  open_pipe(err);
  int64_t started = now_us();
  if (in_series) outbox_due = started + request->hold_us;
  series.begun++;
  start(request, out[1], err[1]);
  close(out[1]);
  close(err[1]);

  struct pollfd watched[] = {{out[0], POLLIN, 0},
                             {err[0], POLLIN, 0},
                             {child_ended[0], POLLIN, 0},
                             {JAVA, POLLIN, 0},
                             {binds, POLLIN, 0}};
  struct report report = {.status = -1, .reusable = true};
  attend(watched, &report);
  report.elapsed_us = now_us() - started;
  sweep(&report);
  for (int i = 0; i < 2; i++) {
    /* The count is a limit for a writer that escaped its process group. */
    for (int n = 0; n < 16 && relay(&watched[i], (char)('1' + i)); n++) continue;
    if (watched[i].fd >= 0) close(watched[i].fd);
  }
  if (in_view) report.reusable = view_reset(&report.written);
  if (shared->failure[0]) {
    post('F', shared->failure, strlen(shared->failure));
    return false;
  }
  post('D', &report, sizeof report);
  series.ended++;
  return in_series && report.reusable && (report.status == 0 || !request->must_succeed);
}

static char *next_word(char **cursor) {
  char *word = *cursor;
  *cursor += strlen(word) + 1;
  return word;
}

static char **next_list(char **cursor) {
  size_t count = (size_t)atoll(next_word(cursor));
  char **list = calloc(count + 1, sizeof *list);
  if (!list) die("calloc");
  for (size_t i = 0; i < count; i++) list[i] = next_word(cursor);
  return list;
}

static bool run_next(char **cursor) {
  struct request request;
  request.cpu_seconds = (rlim_t)atoll(next_word(cursor));
  request.file_bytes = (rlim_t)atoll(next_word(cursor));
  request.processes = (rlim_t)atoll(next_word(cursor));
  request.uid = atoll(next_word(cursor));
  request.gid = atoll(next_word(cursor));
  request.own_network = atoll(next_word(cursor)) != 0;
  request.hold_us = atoll(next_word(cursor));
  request.must_succeed = atoll(next_word(cursor)) != 0;
  request.merged = atoll(next_word(cursor)) != 0;
  request.folder = next_word(cursor);
  request.input = next_word(cursor);
  request.program = next_word(cursor);
  request.argv = next_list(cursor);
  request.envp = next_list(cursor);
  char **paths = next_list(cursor), **sizes = next_list(cursor);
  if (*paths) *cursor = view_lay(paths, sizes, *cursor);
  bool goes_on = run(&request);
  free(paths);
  free(sizes);
  free(request.argv);
  free(request.envp);
  return goes_on;
}

/* Says whether some folders are as they were, and notes how they are. */
static bool compare_folders(char **paths, struct stat *before) {
  bool same = true;
  for (; *paths; paths++, before++) {
    struct stat now = {0};
    same &= lstat(*paths, &now) == 0 && same_stamp(&now, before);
    *before = now;
  }
  return same;
}

static void serve_one(void) {
  char header[HEADER];
  uint32_t length;
  /* A read that waits is also woken each time that Java takes a frame. A poll is not. */
  poll(&(struct pollfd){JAVA, POLLIN, 0}, 1, -1);
  receive(header, sizeof header);
  memcpy(&length, header + 1, sizeof length);
  if (header[0] == 'K') return; /* A stop that crossed the end of its run. */
  char *words = malloc(length), *cursor = words;
  if (!words) die("malloc");
  receive(words, length);
  series.begun = series.ended = 0;
  in_series = header[0] == 'S';
  if (in_series) post('S', &series, sizeof series);
  char **folders = next_list(&cursor);
  struct stat stamps[MOST_FOLDERS] = {0};
  compare_folders(folders, stamps);
  while (run_next(&cursor) && cursor < words + length && compare_folders(folders, stamps)) continue;
  flush();
  free(folders);
  free(words);
}

static void on_child_ended(int signal) {
  int saved = errno;
  char byte = (char)signal;
  if (write(child_ended[1], &byte, 1) < 0) errno = saved; /* A full pipe wakes the loop too. */
}

/* The state that every run inherits, whatever the caller's was. */
static void settle(void) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, NULL);
  forget_caller();
  setsid();
  umask(022);
  int null = open("/dev/null", O_RDWR);
  if (null < 0 || dup2(null, 1) < 0 || dup2(null, 2) < 0) die("open /dev/null");
  if (null > 2) close(null);
  /* Linux pipes a core to its collector under any limit but 1, which is too small for a file. */
  set_soft_limit(RLIMIT_CORE, 0);
  if (setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1}) != 0) errno = 0; /* The hard limit is 0. */
  set_soft_limit(RLIMIT_STACK, 8 << 20);
  set_soft_limit(RLIMIT_NOFILE, 1024);
  set_soft_limit(RLIMIT_AS, RLIM_INFINITY);
  set_soft_limit(RLIMIT_DATA, RLIM_INFINITY);
  set_soft_limit(RLIMIT_FSIZE, RLIM_INFINITY);
  set_soft_limit(RLIMIT_NPROC, RLIM_INFINITY);
}

/* Tries what confinement must refuse, in the order of Confinement.Act. */
static int probe(const char *file) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  alarm(5); /* On macOS, a sandbox within another can hang. */
  if (open(file, O_WRONLY | O_CREAT, 0600) < 0) die("make a file");
  bool confined = confine((char *[]){NULL});
  char refused[] = {confined && open(file, O_WRONLY) < 0, confined && truncate(file, 0) != 0,
                    confined && kill(getppid(), 0) != 0};
  post('H', refused, sizeof refused);
  flush();
  return 0;
}

int main(int argc, char **argv) {
  if (argc < 3) return 2;
  if (strcmp(argv[1], "shell") == 0) {
    if (confine(argv + 3)) execl("/bin/sh", "sh", "-c", argv[2], NULL);
    perror("specsweep: cannot start a confined shell");
    return 2;
  }
  in_view = strcmp(argv[1], "view") == 0;
  adopting = in_view || strcmp(argv[1], "tree") == 0;
  settle();
  if (strcmp(argv[1], "probe") == 0) return probe(argv[2]);
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  if (shared == MAP_FAILED) die("mmap");
  if (in_view) {
    view_enter();
    continue_under_guard();
    view_build(argv + 3);
  }
  continue_under_guard();
  if (adopting) adopt_orphans();
  if (strstr(argv[2], "confine") && !confine(argv + 3)) die("confine its runs");
  if (strstr(argv[2], "binds")) binds = binds_listen();

  open_pipe(child_ended);
  fcntl(child_ended[1], F_SETFL, O_NONBLOCK);
  struct sigaction action = {.sa_handler = on_child_ended, .sa_flags = SA_NOCLDSTOP | SA_RESTART};
  sigaction(SIGCHLD, &action, NULL);
  sigset_t child;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  sigprocmask(SIG_UNBLOCK, &child, NULL);

  post('H', "", 0);
  flush();
  for (;;) serve_one();
}
