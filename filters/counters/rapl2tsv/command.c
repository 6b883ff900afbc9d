#include "filters/counters/rapl2tsv/command.h"

#include <errno.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/child.h"

uint64_t clock_now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_BOOTTIME, &time);
	return (uint64_t)time.tv_sec * NANOSECONDS + (uint64_t)time.tv_nsec;
}

/* Returns the mask as it was. A write that fails must not end us while the command runs. */
static sigset_t block_signals(sigset_t *awaited)
{
	static const int numbers[] = {SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
	                              SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};
	sigset_t before;

	sigemptyset(awaited);
	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		sigaddset(awaited, numbers[i]);
	sigset_t blocked = *awaited;
	sigaddset(&blocked, SIGPIPE);
	sigaddset(&blocked, SIGXFSZ);
	sigprocmask(SIG_BLOCK, &blocked, &before);
	return before;
}

struct child command_start(const char *const *arguments, bool output_to_error)
{
	struct child child = {0};

	child.blocked = block_signals(&child.awaited);
	child.pid = child_start((struct launch){arguments, STDIN_FILENO,
	                                        output_to_error ? STDERR_FILENO : STDOUT_FILENO,
	                                        &child.blocked});
	if (child.pid < 0) {
		int error = errno;

		report("cannot run %s: %s", quote(text_of(arguments[0])).string, strerror(error));
		quick_exit(error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
	}
	return child;
}

/* The terminal signals its whole group, and to mpirun a second Ctrl-C means "abort at once". */
static void pass_on(struct child *child, const siginfo_t *signal)
{
	bool typed = signal->si_code == SI_KERNEL &&
	             (signal->si_signo == SIGINT || signal->si_signo == SIGQUIT);

	child->interrupted |= typed;
	if (!typed || getpgid(child->pid) != getpgrp())
		kill(child->pid, signal->si_signo);
}

bool command_outlasts(struct child *child, uint64_t deadline)
{
	for (;;) {
		uint64_t now = clock_now(), left = deadline > now ? deadline - now : 0;
		struct timespec patience = {(time_t)(left / NANOSECONDS),
		                            (long)(left % NANOSECONDS)};
		siginfo_t signal;
		int number = sigtimedwait(&child->awaited, &signal, &patience);

		if (number < 0 && errno == EAGAIN)
			return true;
		if (number == SIGCHLD && waitpid(child->pid, &child->status, WNOHANG) == child->pid)
			return false;
		if (number > 0 && number != SIGCHLD)
			pass_on(child, &signal);
	}
}

/* A shell leaves its loop on Ctrl-C only if the program that it waits for dies of it. */
static void die_of_interrupt(void)
{
	sigset_t interrupt;

	sigemptyset(&interrupt);
	sigaddset(&interrupt, SIGINT);
	signal(SIGINT, SIG_DFL);
	sigprocmask(SIG_UNBLOCK, &interrupt, NULL);
	raise(SIGINT);
}

int command_finish(const struct child *child)
{
	int status = child_status(child->status);

	if (child->interrupted && WIFSIGNALED(child->status) && status == EXIT_SIGNALLED + SIGINT)
		die_of_interrupt();
	return status;
}
