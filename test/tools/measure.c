/*
 * usage: measure RUNS COMMAND...
 * Prints the least CPU seconds and wall seconds of that many runs, and the peak MiB of the largest
 * process. The command's output is thrown away.
 */
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/base/report.h"

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds(struct timeval time)
{
	return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static struct rusage run(char **command)
{
	struct rusage usage;
	int status;
	pid_t child = fork();

	if (child == 0) {
		dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
		execvp(command[0], command);
		_exit(127);
	}
	if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0)
		die("%s failed", command[0]);
	return usage;
}

int main(int argc, char **argv)
{
	double cpu = HUGE_VAL, wall = HUGE_VAL, peak = 0;
	uint64_t runs;

	if (argc < 3 || !text_to_unsigned(text_of(argv[1]), &runs))
		die_usage("usage: measure RUNS COMMAND...");
	while (runs-- > 0) {
		double start = now();
		struct rusage usage = run(argv + 2);

		wall = fmin(wall, now() - start);
		cpu = fmin(cpu, seconds(usage.ru_utime) + seconds(usage.ru_stime));
		peak = fmax(peak, (double)usage.ru_maxrss / 1024);
	}
	printf("%.6f %.6f %.1f\n", cpu, wall, peak);
	return 0;
}
