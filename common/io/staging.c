#include "common/io/staging.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"

/*
 * Static because exit and signal handlers need it. The work lies inside a private folder, so it
 * gets its mode from the umask, and what it replaces can be moved there to be removed with it.
 */
static struct {
	const char *name; /* as the user gave it */
	char *target, *workshop, *work;
} staged;

/* Only system calls, so that a signal handler may use it. glibc 2.28 has no getdents64(). */
static void remove_tree(int parent, const char *name)
{
	_Alignas(struct dirent64) char entries[2048];

	if (unlinkat(parent, name, 0) == 0)
		return;
	int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (folder < 0)
		return;
	for (ssize_t size; (size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;)
		for (ssize_t at = 0; at < size;) {
			const struct dirent64 *entry = (const void *)(entries + at);

			if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
				remove_tree(folder, entry->d_name);
			at += entry->d_reclen;
		}
	close(folder);
	unlinkat(parent, name, AT_REMOVEDIR);
}

static void clean_up(void)
{
	if (staged.workshop)
		remove_tree(AT_FDCWD, staged.workshop);
}

static void clean_up_and_obey(int number)
{
	clean_up();
	raise(number);
}

static void watch_for_the_end(void)
{
	static const int signals[] = {SIGHUP, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};
	struct sigaction action = {.sa_handler = clean_up_and_obey, .sa_flags = (int)SA_RESETHAND};
	struct sigaction old;

	atexit(clean_up);
	at_quick_exit(clean_up); /* as die() does */
	for (size_t i = 0; i < COUNT_OF(signals); i++)
		if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
			sigaction(signals[i], &action, NULL);
}

static _Noreturn void fail(void)
{
	die("%s: cannot write: %s", staged.name, strerror(errno));
}

static void begin(const char *target)
{
	struct text path = text_of(target);

	while (path.size > 1 && text_ends(path, "/"))
		path.size--;
	staged.name = target;
	staged.target = realpath(target, NULL); /* write through a link, as a shell's > does */
	if (!staged.target)
		staged.target = text_copy(path);
	const char *slash = strrchr(staged.target, '/');
	int folder_size = slash ? (int)(slash + 1 - staged.target) : 0;
	char *workshop = string_format("%.*s.perfpipe-XXXXXX", folder_size, staged.target);
	watch_for_the_end();
	if (!mkdtemp(workshop))
		fail();
	staged.workshop = workshop;
	staged.work = string_format("%s/new", workshop);
}

const char *staging_file(const char *target)
{
	struct stat old;
	bool exists = stat(target, &old) == 0;

	if (exists && S_ISDIR(old.st_mode))
		die("%s: cannot write: %s", target, strerror(EISDIR));
	if (exists && !S_ISREG(old.st_mode))
		return target;
	begin(target);
	int file = open(staged.work, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
	if (file < 0 || (exists && fchmod(file, (old.st_mode & 0777) | S_IWUSR) != 0))
		fail();
	close(file);
	return staged.work;
}

const char *staging_folder(const char *target)
{
	begin(target);
	if (mkdir(staged.work, 0777) != 0)
		fail();
	return staged.work;
}

/* A full folder cannot be renamed over, and Lustre and NFS cannot exchange two names. */
static void replace_folder(void)
{
	char *aside = string_format("%s/old", staged.workshop);

	if (rename(staged.target, aside) != 0)
		fail();
	if (rename(staged.work, staged.target) != 0) {
		int error = errno;

		if (rename(aside, staged.target) != 0) {
			staged.workshop = NULL;
			die("%s: cannot write: %s; the old one is at %s", staged.name,
			    strerror(error), aside);
		}
		errno = error;
		fail();
	}
	free(aside);
}

void staging_discard(void)
{
	char *workshop = staged.workshop;

	clean_up();
	staged.workshop = NULL; /* before it is freed, for a signal's sake */
	free(workshop);
	free(staged.target);
	free(staged.work);
	staged.target = staged.work = NULL;
}

void staging_commit(void)
{
	sigset_t all, before;

	if (!staged.workshop)
		return;
	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &before);
	if (rename(staged.work, staged.target) != 0) {
		if (errno != ENOTEMPTY && errno != EEXIST)
			fail();
		replace_folder();
	}
	staging_discard();
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}
