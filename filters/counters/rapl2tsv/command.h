/* The command that is measured. From its start on, signals that would end us go to it instead. */
#ifndef RAPL2TSV_COMMAND_H
#define RAPL2TSV_COMMAND_H

#include <signal.h>
#include <sys/types.h>

#include "common/base/text.h"

enum { NANOSECONDS = 1000000000 };

struct child {
	pid_t pid;
	sigset_t awaited;
	sigset_t blocked; /* our signal mask from before its start */
	bool interrupted; /* from the terminal */
	int status;       /* as from waitpid(), once it has ended */
};

/* Nanoseconds on a clock that goes on while the machine sleeps. */
uint64_t clock_now(void);

/* A command that cannot be run ends the program as it would a shell, with 126 or 127. */
struct child command_start(const char *const *arguments, bool output_to_error);

/* Passes signals on until clock_now() reaches `deadline`. False as soon as the command ends. */
bool command_outlasts(struct child *child, uint64_t deadline);

/* The status to exit with: the command's, or 128 plus the signal that ended it. */
int command_finish(const struct child *child);

#endif
