/* The helper's Linux-only calls, and what stands in for them elsewhere. */
#define _GNU_SOURCE
#include "helper.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* On the BSDs, /dev/fd may list only the first three. */
#ifdef __APPLE__
#define LISTS_DESCRIPTORS "/dev/fd"
#else
#define LISTS_DESCRIPTORS "/proc/self/fd"
#endif

/* A JVM may raise the limit to a million, so the open ones are listed where that can be done. */
static void close_one_by_one(void) {
  DIR *open_ones = opendir(LISTS_DESCRIPTORS);
  if (open_ones) {
    for (struct dirent *entry; (entry = readdir(open_ones));) {
      int fd = atoi(entry->d_name);
      if (fd > 2 && fd != dirfd(open_ones)) close(fd);
    }
    closedir(open_ones);
    return;
  }
  long most = sysconf(_SC_OPEN_MAX);
  for (int fd = 3; fd < most && fd < (1 << 20); fd++) close(fd);
}

#ifdef __linux__

#include <limits.h>
#include <mntent.h>
#include <net/if.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <time.h>

/* Every run in a view is this user and group, "nobody", whoever started the sweep. */
enum { NOBODY = 65534, BYTES_PER_INODE = 1024, LONG_AGO = 946684800 };

/* Older C libraries do not name this call, which has one number on all architectures. */
enum { MOUNT_SETATTR = 442, RECURSIVE = 0x8000 };

void forget_caller(void) {
  /* The raw call, since posix_spawn leaves two signals ignored that libc refuses to touch. */
  unsigned long default_action[8] = {0};
  for (int signal = 1; signal < NSIG; signal++) {
    syscall(SYS_rt_sigaction, signal, default_action, NULL, NSIG / 8);
  }
#ifdef SYS_close_range
  if (syscall(SYS_close_range, 3, ~0U, 0) == 0) return;
#endif
  close_one_by_one();
}

int pipe_closed_on_exec(int ends[2]) { return pipe2(ends, O_CLOEXEC); }

void adopt_orphans(void) {
  if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) die("become a subreaper");
}

void die_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

bool kill_children(void) {
  FILE *children = fopen("/proc/thread-self/children", "re");
  if (!children) return false;
  bool signalled = false;
  for (int pid; fscanf(children, "%d", &pid) == 1;) {
    /* One signal reaches a whole group at once, however fast its members fork. */
    pid_t group = getpgid(pid);
    if (group > 1 && group != getpgrp()) kill(-group, SIGKILL);
    signalled |= kill(pid, SIGKILL) == 0;
  }
  fclose(children);
  return signalled;
}

static int write_file(const char *path, const char *text) {
  int fd = open(path, O_WRONLY | O_CLOEXEC);
  if (fd < 0) return -1;
  ssize_t written = write(fd, text, strlen(text));
  close(fd);
  return written < 0 ? -1 : 0;
}

void view_enter(void) {
  char user[64], group[64];
  snprintf(user, sizeof user, "%d %u 1", NOBODY, geteuid());
  snprintf(group, sizeof group, "%d %u 1", NOBODY, getegid());
  if (unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID) != 0) die("make a user namespace");
  if (write_file("/proc/self/setgroups", "deny") != 0 ||
      write_file("/proc/self/uid_map", user) != 0 || write_file("/proc/self/gid_map", group) != 0) {
    die("map the user");
  }
}

/*
 * The view's own folders as they were built, and then any laid files and their folders. A write in
 * the view changes one of them, or the room that is free.
 */
static struct {
  int fd;
  struct stat built;
} folders[MOST_FOLDERS];
static int folder_count, own_count;
static bool too_many;
static size_t tree_length;
static struct statvfs empty, clean;
static int last_pid;

static void make_folder(const char *path, mode_t mode) {
  errno = EMFILE;
  if (folder_count == MOST_FOLDERS || mkdir(path, mode) != 0 || chmod(path, mode) != 0) {
    die("make a folder in the view");
  }
  folders[folder_count].fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folders[folder_count++].fd < 0) die("open a folder in the view");
}

/* Takes the view as clean. Times go into the past, so that a write within one clock tick shows. */
static void take_as_clean(int first, time_t when) {
  const struct timespec past[2] = {{.tv_sec = when}, {.tv_sec = when}};
  for (int i = first; i < folder_count; i++) {
    if (futimens(folders[i].fd, past) != 0 || fstat(folders[i].fd, &folders[i].built) != 0) {
      die("futimens");
    }
  }
  if (fstatvfs(folders[0].fd, &clean) != 0) die("statvfs");
}

static void bind_mount(const char *from, const char *to) {
  if (mount(from, to, NULL, MS_BIND | MS_REC, NULL) != 0) die("make a bind mount");
}

static int remount(const char *path, unsigned long flags) {
  struct statvfs now;
  if (statvfs(path, &now) != 0) return -1;
  /* A user namespace may add restrictions to a mount, but must repeat those that it has. */
  unsigned long locked = now.f_flag & (ST_NOSUID | ST_NODEV | ST_NOEXEC);
  return mount(NULL, path, NULL, MS_REMOUNT | MS_BIND | flags | locked, NULL);
}

/* Shows a file or folder of the host in the view. What the host has read-only stays so. */
static void show(const char *path, const char *at, bool writable) {
  struct stat entry;
  if (stat(path, &entry) != 0) return;
  if ((S_ISDIR(entry.st_mode) ? mkdir(at, 0755) : mknod(at, S_IFREG | 0644, 0)) != 0 &&
      errno != EEXIST) {
    die("make a mount point");
  }
  bind_mount(path, at);
  if (remount(at, writable ? 0 : MS_RDONLY) != 0 && !writable) die("make a mount read-only");
}

/* Makes every mount read-only: at once from Linux 5.12 on, and before that one by one. */
static void seal_host(bool at_once) {
  uint64_t read_only[4] = {MS_RDONLY};
  if (at_once && !syscall(MOUNT_SETATTR, AT_FDCWD, "/", RECURSIVE, read_only, sizeof read_only)) {
    return;
  }
  FILE *mounts = setmntent("/proc/self/mounts", "re");
  if (!mounts) die("list the mounts");
  for (struct mntent *one; (one = getmntent(mounts));) {
    /* What this process cannot reach, or another mount hides, no run can write to. */
    if (strcmp(one->mnt_type, "autofs") != 0 && remount(one->mnt_dir, MS_RDONLY) != 0 &&
        errno != EACCES && errno != ENOENT && errno != EINVAL) {
      die("make the host read-only");
    }
  }
  endmntent(mounts);
}

static void mount_tree(const char *lower, const char *at) {
  char options[PATH_MAX];
  snprintf(options, sizeof options,
           "lowerdir=%s,upperdir=layer/upper,workdir=layer/work,userxattr,volatile", lower);
  /* Without these the overlay mounts, and then fails when a spec replaces a folder. */
  if (setxattr("layer", "user.probe", "", 0, 0) != 0) die("set attributes on the upper layer");
  if (mkdir("layer/work", 0700) != 0) die("mkdir");
  make_folder("layer/upper", 0755);
  tree_length = 1 + strlen(at);
  if (mkdir(at, 0755) != 0 || mount("overlay", at, "overlay", MS_NODIRATIME, options) != 0) {
    die("mount the overlay");
  }
}

/*
 * The arguments: an empty folder to build in, the tree, the room in bytes,
 * what to do with the host's mounts ("keep", "seal" or "seal-each"), and then pairs of an action
 * and a path, which is relative to the folder unless it is the host's:
 *
 *   folder PATH    make an empty folder
 *   temp PATH      the same, with the mode of /tmp
 *   tree PATH      mount a copy-on-write view of the tree, whose writes go to the folder "layer"
 *   from PATH      do nothing, but be the source of the next step
 *   link PATH      make a symlink to the path of the step before
 *   show PATH      show the entry at the path of the step before, read-only
 *   open PATH      the same, writable
 *   leave net      take the whole view off the network
 */
void view_build(char **args) {
  char options[128];
  long long room = atoll(args[2]);
  snprintf(options, sizeof options, "size=%lld,nr_inodes=%lld", room, room / BYTES_PER_INODE);
  if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0) die("make the mounts private");
  if (strcmp(args[3], "keep") != 0) seal_host(strcmp(args[3], "seal") == 0);
  if (mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) != 0) {
    die("mount /proc");
  }
  if (mount("tmpfs", args[0], "tmpfs", MS_NODIRATIME, options) != 0 || chdir(args[0]) != 0) {
    die("mount a tmpfs");
  }
  if (mkdir("layer", 0700) != 0) die("mkdir");
  for (char **step = args + 4; step[0] && step[1]; step += 2) {
    if (strcmp(step[0], "folder") == 0) make_folder(step[1], 0755);
    if (strcmp(step[0], "temp") == 0) make_folder(step[1], 01777);
    if (strcmp(step[0], "tree") == 0) mount_tree(args[1], step[1]);
    if (strcmp(step[0], "show") == 0) show(step[-1], step[1], false);
    if (strcmp(step[0], "open") == 0) show(step[-1], step[1], true);
    if (strcmp(step[0], "link") == 0 && symlink(step[-1], step[1]) != 0) die("link");
    if (strcmp(step[0], "leave") == 0 && unshare(CLONE_NEWNET) != 0) die("leave the network");
  }

  own_count = folder_count;
  take_as_clean(0, LONG_AGO);
  empty = clean;
  last_pid = open("/proc/sys/kernel/ns_last_pid", O_WRONLY | O_CLOEXEC);
}

/* Adds a file of the tree, and the folders above it, to those that a run must leave alone. */
static void guard_way_to(char *path) {
  for (; strlen(path) > tree_length; *strrchr(path, '/') = '\0') {
    too_many |= folder_count == MOST_FOLDERS;
    if (too_many) return;
    folders[folder_count].fd = open(path, O_RDONLY | O_CLOEXEC);
    if (folders[folder_count++].fd < 0) die("open a file in the view");
  }
}

char *view_lay(char **paths, char **sizes, char *contents) {
  bool is_first = folder_count == own_count;
  if (is_first) take_as_clean(0, LONG_AGO);
  for (; *paths; contents += atoll(*sizes++), paths++) {
    ssize_t size = atoll(*sizes);
    int fd = open(*paths, O_WRONLY | O_TRUNC | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0 || write(fd, contents, (size_t)size) != size) die("write a file in the view");
    close(fd);
    if (is_first) guard_way_to(*paths);
  }
  take_as_clean(own_count, time(NULL) - 1);
  return contents;
}

int view_separate(bool own_network) {
  if (unshare(CLONE_NEWIPC | (own_network ? CLONE_NEWNET : 0)) != 0) return -1;
  if (!own_network) return 0;
  struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP | IFF_LOOPBACK | IFF_RUNNING};
  int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  return fd < 0 ? -1 : ioctl(fd, SIOCSIFFLAGS, &loopback);
}

static bool same_time(struct timespec a, struct timespec b) {
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

bool same_stamp(const struct stat *a, const struct stat *b) {
  return a->st_ino == b->st_ino && a->st_mode == b->st_mode && same_time(a->st_mtim, b->st_mtim) &&
         same_time(a->st_ctim, b->st_ctim);
}

bool view_reset(int64_t *written) {
  struct statvfs now;
  if (fstatvfs(folders[0].fd, &now) != 0) die("statvfs");
  int64_t in_blocks = ((int64_t)empty.f_bfree - (int64_t)now.f_bfree) * (int64_t)now.f_frsize;
  int64_t in_inodes = ((int64_t)empty.f_ffree - (int64_t)now.f_ffree) * BYTES_PER_INODE;
  *written = in_blocks > in_inodes ? in_blocks : in_inodes;
  for (int i = 0; i < folder_count; i++) {
    struct stat folder;
    if (fstat(folders[i].fd, &folder) != 0 || !same_stamp(&folder, &folders[i].built)) return false;
  }
  if (too_many || now.f_bfree != clean.f_bfree || now.f_ffree != clean.f_ffree) return false;
  /* The guard is pid 1 and this process pid 2, so every run begins as pid 3. */
  return pwrite(last_pid, "2", 1, 0) == 1;
}

#else

static _Noreturn void unsupported(void) {
  errno = ENOSYS;
  die("use a Linux feature");
}

void forget_caller(void) {
  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
  close_one_by_one();
}

int pipe_closed_on_exec(int ends[2]) {
  if (pipe(ends) != 0) return -1;
  return fcntl(ends[0], F_SETFD, FD_CLOEXEC) | fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

bool same_stamp(const struct stat *a, const struct stat *b) {
  (void)a, (void)b;
  return false;
}

void adopt_orphans(void) { unsupported(); }

void die_with_parent(void) {}

bool kill_children(void) { unsupported(); }

void view_enter(void) { unsupported(); }

void view_build(char **args) {
  (void)args;
  unsupported();
}

char *view_lay(char **paths, char **sizes, char *contents) {
  (void)paths, (void)sizes, (void)contents;
  unsupported();
}

int view_separate(bool own_network) {
  (void)own_network;
  unsupported();
}

bool view_reset(int64_t *written) {
  (void)written;
  unsupported();
}

#endif
