// Prints the value of each line of a file: whole numbers, + - * / and parentheses.
// It has a bug and a gap on purpose, which docs/guide.md finds.
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static char *at;
static bool failed;

static long sum(void);

static long fail(void) {
  failed = true;
  return 0;
}

static bool take(char wanted) {
  while (*at == ' ') at++;
  return *at == wanted && at++;
}

static long term(void) {
  if (take('-')) return -term();
  if (take('(')) {
    long value = sum();
    return take(')') ? value : fail();
  }
  return isdigit((unsigned char)*at) ? strtol(at, &at, 10) : fail();
}

static long divide(long left, long right) {
  return left / right;
}

static long product(void) {
  for (long value = term();;) {
    if (take('*')) value *= term();
    else if (take('/')) value = divide(value, term());
    else return value;
  }
}

static long sum(void) {
  for (long value = product();;) {
    if (take('+')) value += product();
    else if (take('-')) value -= product();
    else return value;
  }
}

int main(int argc, char **argv) {
  FILE *in = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (!in) return fputs("usage: calc FILE\n", stderr), 2;
  for (char line[256]; (at = fgets(line, sizeof line, in));) {
    failed = false;
    long value = sum();
    if (failed || !take('\n')) puts("error");
    else printf("%ld\n", value);
  }
  return 0;
}
