#include "filters/craypat/pat-reports/jobs.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/child.h"
#include "common/io/spool.h"

enum { EXIT_TIMED_OUT = 124, LAST_WORDS_SIZE = 1024 };

struct job {
	pid_t process; /* 0 for a free place */
	struct run *run;
	char *draft;
	struct output messages;
};

struct pool {
	const struct jobs_settings *settings;
	struct job *jobs;
	size_t running;
	sigset_t awaited, blocked_before;
};

static void make_folder(const char *path)
{
	if (mkdir(path, 0777) != 0 && errno != EEXIST)
		die("%s: cannot write: %s", path, strerror(errno));
}

/* timeout(1) ends all that pat_report started, when the time is up or when it is told to. */
static void start(struct pool *pool, struct run *run)
{
	const struct jobs_settings *settings = pool->settings;
	const char *arguments[] = {
		"timeout", "--kill-after=5", settings->seconds, settings->program,
		"-O",      "hwpc",           run->path,         NULL};
	char *folder = string_format("%s/%s", settings->folder, run->configuration);
	struct job *job = pool->jobs;

	while (job->process != 0)
		job++;
	make_folder(settings->folder);
	make_folder(folder);
	*job = (struct job){
		.run = run, string_format("%s/exp_%s.txt.part", folder, run->set), spool_create()};
	struct output report = output_create(job->draft, job->draft);
	int our_errors = dup(STDERR_FILENO);
	dup2(job->messages.descriptor, STDERR_FILENO);
	job->process = child_start((struct launch){arguments, CHILD_NO_INPUT, report.descriptor,
	                                           &pool->blocked_before});
	dup2(our_errors, STDERR_FILENO);
	close(our_errors);
	if (job->process < 0)
		die("cannot run timeout: %s", strerror(errno));
	pool->running++;
	output_close(&report);
	free(folder);
}

static void report_failure(const struct jobs_settings *settings, struct job *job, int status)
{
	const char *path = job->run->path;
	char tail[LAST_WORDS_SIZE + 1] = "";
	uint64_t size = spool_size(&job->messages);
	size_t got = spool_read(&job->messages, size > LAST_WORDS_SIZE ? size - LAST_WORDS_SIZE : 0,
	                        tail, LAST_WORDS_SIZE);

	while (got > 0 && tail[got - 1] == '\n')
		tail[--got] = '\0';
	const char *newline = memrchr(tail, '\n', got);
	if (status == EXIT_TIMED_OUT)
		report("%s: pat_report did not finish in %s s; --timeout allows longer", path,
		       settings->seconds);
	else if (status == EXIT_NOT_FOUND)
		report("%s: cannot run %s; load perftools-base, or set PAT_REPORT", path,
		       settings->program);
	else
		report("%s: pat_report failed with status %d%s%s", path, status,
		       got > 0 ? ": " : "", newline ? newline + 1 : tail);
}

static void finish(struct pool *pool, struct job *job, int status)
{
	if (status == 0) {
		job->run->report =
			text_copy((struct text){job->draft, strlen(job->draft) - strlen(".part")});
		if (rename(job->draft, job->run->report) != 0)
			die("%s: cannot write: %s", job->run->report, strerror(errno));
	} else {
		unlink(job->draft);
		report_failure(pool->settings, job, status);
	}
	output_close(&job->messages);
	free(job->draft);
	job->process = 0;
	pool->running--;
}

static _Noreturn void obey(const struct pool *pool, int signal)
{
	for (const struct job *job = pool->jobs; job < pool->jobs + pool->settings->most; job++)
		if (job->process != 0) {
			kill(job->process, SIGTERM);
			child_wait(job->process);
			unlink(job->draft);
		}
	sigprocmask(SIG_SETMASK, &pool->blocked_before, NULL);
	raise(signal);
	quick_exit(EXIT_SIGNALLED + signal);
}

static void wait_until_fewer(struct pool *pool, size_t limit)
{
	while (pool->running >= limit) {
		int signal = sigwaitinfo(&pool->awaited, NULL), status;

		if (signal > 0 && signal != SIGCHLD)
			obey(pool, signal);
		for (struct job *job = pool->jobs; job < pool->jobs + pool->settings->most; job++)
			if (job->process != 0 && waitpid(job->process, &status, WNOHANG) > 0)
				finish(pool, job, child_status(status));
	}
}

void jobs_run(const struct jobs_settings *settings, struct runs *runs)
{
	static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
	struct pool pool = {settings, allocate(settings->most, sizeof *pool.jobs)};
	struct sigaction old;

	sigemptyset(&pool.awaited);
	sigaddset(&pool.awaited, SIGCHLD);
	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (sigaction(endings[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
			sigaddset(&pool.awaited, endings[i]);
	sigprocmask(SIG_BLOCK, &pool.awaited, &pool.blocked_before);
	for (size_t i = 0; i < runs->count; i++)
		if (runs->items[i].standing == EXPERIMENT) {
			wait_until_fewer(&pool, settings->most);
			start(&pool, &runs->items[i]);
		}
	wait_until_fewer(&pool, 1);
	sigprocmask(SIG_SETMASK, &pool.blocked_before, NULL);
	free(pool.jobs);
}
