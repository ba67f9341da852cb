/* Keeps runs from the host's files and processes, and notices when one takes a fixed port. */
#define _GNU_SOURCE
#include "helper.h"

#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined __linux__

#include <sys/prctl.h>
#include <sys/syscall.h>

/* Older C libraries do not name Landlock's calls, which have one number on all architectures. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, PATH_BENEATH = 1 };

/* Its rights. The third is to remove and make each kind of entry, and to move one (Linux 5.19). */
enum { WRITE_FILE = 1 << 1, TRUNCATE = 1 << 14, CHANGE_FOLDER = 0x3ff << 4, SCOPE_SIGNAL = 1 << 1 };

static int ruleset;

static bool make_ruleset(uint64_t rights, uint64_t scopes) {
  uint64_t handled[] = {rights, 0, scopes};
  ruleset = (int)syscall(CREATE_RULESET, handled, sizeof handled, 0);
  return ruleset >= 0;
}

static void allow(const char *path, uint64_t rights) {
  struct __attribute__((packed)) {
    uint64_t rights;
    int32_t fd;
  } rule = {rights, open(path, O_PATH | O_CLOEXEC)};
  struct stat entry;
  if (rule.fd < 0) return;
  if (fstat(rule.fd, &entry) == 0 && !S_ISDIR(entry.st_mode)) rule.rights &= ~CHANGE_FOLDER;
  if (syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0) != 0) die("make a folder writable");
  close(rule.fd);
}

bool confine(char **writable) {
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return false;
  /* A kernel refuses what it does not know. Some report a version whose scopes they lack. */
  uint64_t rights = WRITE_FILE | CHANGE_FOLDER | TRUNCATE;
  if (!make_ruleset(rights, SCOPE_SIGNAL) && !make_ruleset(rights, 0) &&
      !make_ruleset(rights &= ~TRUNCATE, 0)) {
    return false;
  }
  allow("/dev", rights & ~CHANGE_FOLDER);
  allow("/proc", rights & ~CHANGE_FOLDER);
  for (; *writable; writable++) allow(*writable, rights);
  return syscall(RESTRICT_SELF, ruleset, 0) == 0;
}

#elif defined __APPLE__

/* Without flags it takes a profile's text. The header calls it deprecated, and names no other. */
int sandbox_init(const char *profile, uint64_t flags, char **error);

bool confine(char **writable) {
  char *profile, *error;
  size_t size;
  FILE *text = open_memstream(&profile, &size);
  if (!text) return false;
  /* The last rule that matches wins. ps is setuid, and could not start in a sandbox. */
  fputs("(version 1)(allow default)(allow process-exec (with no-sandbox) (literal \"/bin/ps\"))"
        "(deny signal)(allow signal (target same-sandbox))"
        "(deny file-write*)(allow file-write* (subpath \"/dev\")",
        text);
  for (; *writable; writable++) {
    fputs("(subpath \"", text);
    for (const char *c = *writable; *c; c++) fprintf(text, strchr("\"\\", *c) ? "\\%c" : "%c", *c);
    fputs("\")", text);
  }
  fputs(")", text);
  return fclose(text) == 0 && sandbox_init(profile, 0, &error) == 0;
}

#else

bool confine(char **writable) {
  (void)writable;
  return false;
}

#endif

#if defined __linux__ && __has_include(<linux/seccomp.h>)
#include <linux/filter.h>
#include <linux/seccomp.h>
#endif

/* A kernel that knows this flag (Linux 5.7) can also let a call go on once it has been seen. */
#ifdef SECCOMP_FILTER_FLAG_TSYNC_ESRCH

#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/uio.h>
#include <sys/un.h>

int binds_listen(void) {
  struct sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_bind, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                      SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW |
                          SECCOMP_FILTER_FLAG_TSYNC | SECCOMP_FILTER_FLAG_TSYNC_ESRCH,
                      &(struct sock_fprog){sizeof steps / sizeof *steps, steps});
}

/* A socket with a path is a file, and is noticed as one. What cannot be read may be anything. */
static bool is_fixed(const struct seccomp_notif *call) {
  union {
    struct sockaddr_in inet;
    struct sockaddr_un local;
  } address;
  struct iovec here = {&address, 4}, there = {(void *)(uintptr_t)call->data.args[1], 4};
  if ((socklen_t)call->data.args[2] < 4) return false;
  if (process_vm_readv((pid_t)call->pid, &here, 1, &there, 1, 0) != 4) return true;
  int family = address.inet.sin_family;
  if (family == AF_UNIX) return address.local.sun_path[0] == '\0';
  return (family == AF_INET || family == AF_INET6) && address.inet.sin_port != 0;
}

void binds_answer(int listener, void (*on_fixed)(void)) {
  struct seccomp_notif call = {0};
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  if (is_fixed(&call)) on_fixed();
  struct seccomp_notif_resp go_on = {.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &go_on);
}

#else

int binds_listen(void) { return -1; }

void binds_answer(int listener, void (*on_fixed)(void)) { (void)listener, (void)on_fixed; }

#endif
