/* What the helper's portable part (helper.c) and its other parts offer each other. */
#ifndef SPECSWEEP_HELPER_H
#define SPECSWEEP_HELPER_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>

enum { MOST_FOLDERS = 32 };

/* Tells Java which step failed, with errno, and exits. */
_Noreturn void die(const char *step);

/* Puts every signal back to its default action, and closes every descriptor above 2. */
void forget_caller(void);

/* As pipe, but no program that is started inherits the ends. */
int pipe_closed_on_exec(int ends[2]);

/* Whether a folder is known to be unchanged between two looks. Its time must lie in the past. */
bool same_stamp(const struct stat *a, const struct stat *b);

/* Makes orphans this process's children, wherever below it they were started. */
void adopt_orphans(void);

/* In a run's child: has the kernel kill it if the helper and its guard are killed together. */
void die_with_parent(void);

/* Sends SIGKILL to each child and its process group. False when none could be signalled. */
bool kill_children(void);

/* Leaves for new user and mount namespaces. The next child is pid 1 of a new pid namespace. */
void view_enter(void);

/* As pid 1, mounts the private view that `args` describe. */
void view_build(char **args);

/*
 * Overwrites files of the view's tree with the bytes at `contents`, and returns their end. The view
 * stays fit for another run. Each call must name the same files, and they must have been copied up.
 */
char *view_lay(char **paths, char **sizes, char *contents);

/* In a run's child, before exec: the namespaces that no two runs share. */
int view_separate(bool own_network);

/* After a run: the bytes that it left. False when the next run could tell that there was one. */
bool view_reset(int64_t *written);

/*
 * Keeps this process and all below it from writing outside some paths, and where the system can,
 * from signalling any other. False when the system can do neither.
 */
bool confine(char **writable);

/* Has each call of bind below this process wait for binds_answer. A descriptor to poll, or -1. */
int binds_listen(void);

/* Lets a waiting call go on, after `on_fixed` if another run could want the same address. */
void binds_answer(int listener, void (*on_fixed)(void));

#endif
