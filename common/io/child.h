/* Running another program. It is found on the PATH, and may be a script with no #! line. */
#ifndef COMMON_IO_CHILD_H
#define COMMON_IO_CHILD_H

#include <signal.h>
#include <sys/types.h>

/* As a shell has them. */
enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127, EXIT_SIGNALLED = 128 };

enum { CHILD_NO_INPUT = -1 };

struct launch {
	const char *const *arguments; /* up to a NULL */
	int input, output;            /* the descriptors that become its standard ones */
	const sigset_t *blocked;      /* its signal mask; NULL for ours */
};

/* Returns -1, and sets errno, if the program cannot be run. */
pid_t child_start(struct launch launch);

/* The exit status, or EXIT_SIGNALLED plus the signal, of a status from waitpid(). */
int child_status(int status);

/* Waits for its end, and returns child_status(). */
int child_wait(pid_t child);

#endif
