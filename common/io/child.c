#include "common/io/child.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/report.h"

/* Not posix_spawnp(), which refuses a script that has no #! line. */
static _Noreturn void become(struct launch launch, int complaints)
{
	if (launch.blocked)
		sigprocmask(SIG_SETMASK, launch.blocked, NULL);
	if (launch.input == CHILD_NO_INPUT)
		launch.input = open("/dev/null", O_RDONLY | O_CLOEXEC);
	if ((launch.input == STDIN_FILENO || dup2(launch.input, STDIN_FILENO) >= 0) &&
	    (launch.output == STDOUT_FILENO || dup2(launch.output, STDOUT_FILENO) >= 0))
		execvp(launch.arguments[0], (char *const *)launch.arguments);
	int error = errno;
	_exit(write(complaints, &error, sizeof error) < 0 ? EXIT_CANNOT_RUN : EXIT_NOT_FOUND);
}

pid_t child_start(struct launch launch)
{
	int complaints[2], error;

	signal(SIGCHLD, SIG_DFL); /* were it ignored, the status would be lost */
	pid_t child = pipe2(complaints, O_CLOEXEC) == 0 ? fork() : -1;
	if (child < 0)
		die("cannot start a process: %s", strerror(errno));
	if (child == 0)
		become(launch, complaints[1]);
	close(complaints[1]);
	bool failed = read(complaints[0], &error, sizeof error) == sizeof error;
	close(complaints[0]);
	if (!failed)
		return child;
	child_wait(child);
	errno = error;
	return -1;
}

int child_status(int status)
{
	return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_SIGNALLED + WTERMSIG(status);
}

int child_wait(pid_t child)
{
	int status;

	while (waitpid(child, &status, 0) < 0)
		if (errno != EINTR)
			die("cannot wait for a process: %s", strerror(errno));
	return child_status(status);
}
