/*
 * Messages to standard error, each one line that starts with the program's name.
 * Faults in an input's content go through input_fail(), which adds the file and line.
 */
#ifndef COMMON_BASE_REPORT_H
#define COMMON_BASE_REPORT_H

#include "common/base/text.h"

enum { EXIT_USAGE = 2 };

/* Bad input or failed I/O: exit 1. */
__attribute__((format(printf, 1, 2))) _Noreturn void die(const char *format, ...);

/* A wrong command line: exit 2. */
__attribute__((format(printf, 1, 2))) _Noreturn void die_usage(const char *format, ...);

/* A message after which the program goes on. warn() marks it "warning:". */
__attribute__((format(printf, 1, 2))) void report(const char *format, ...);
__attribute__((format(printf, 1, 2))) void warn(const char *format, ...);

/* Shows a line of progress, which the next message or call replaces; "" removes it. */
void report_progress(const char *line);

/*
 * A user's text in quotes, shortened to fit a message. The result lives to the end of the
 * statement:
 *
 *	die("%s is not a number", quote(cell).string);
 */
struct quoted {
	char string[208];
};
struct quoted quote(struct text text);

#endif
