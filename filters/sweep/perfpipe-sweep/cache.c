#include "filters/sweep/perfpipe-sweep/cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/output.h"

enum { DRAFT_LIFE = 24 * 60 * 60 }; /* seconds without a write */

static const char hexadecimal[] = "0123456789abcdef";

struct key key_of(struct text text)
{
	XXH128_hash_t hash = XXH3_128bits(text.data, text.size);
	struct key key = {""};

	for (int i = 0; i < KEY_DIGITS / 2; i++) {
		key.digits[i] = hexadecimal[hash.high64 >> 4 * i & 15];
		key.digits[KEY_DIGITS / 2 + i] = hexadecimal[hash.low64 >> 4 * i & 15];
	}
	return key;
}

struct key key_extend(struct key key, struct text text)
{
	struct key both[] = {key, key_of(text)};

	return key_of(TEXT_OF_OBJECT(both));
}

bool key_parse(struct text text, struct key *key)
{
	if (text.size != KEY_DIGITS)
		return false;
	memcpy(key->digits, text.data, KEY_DIGITS);
	key->digits[KEY_DIGITS] = '\0';
	return strspn(key->digits, hexadecimal) == KEY_DIGITS;
}

static struct path path_in(const char *cache, struct text name, const char *suffix)
{
	struct path path;

	if (snprintf(path.string, sizeof path.string, "%s/%.*s%s", cache, (int)name.size, name.data,
	             suffix) >= (int)sizeof path.string)
		die("%s: %s", quote(text_of(cache)).string, strerror(ENAMETOOLONG));
	return path;
}

struct path cache_path(const char *cache, struct key key)
{
	return path_in(cache, key_text(&key), "");
}

struct path cache_draft(const char *cache, struct key key)
{
	struct utsname host; /* a cluster's nodes share the folder, and repeat process numbers */
	char suffix[sizeof host.nodename + 32];

	uname(&host);
	snprintf(suffix, sizeof suffix, ".%s.%ld", host.nodename, (long)getpid());
	return path_in(cache, key_text(&key), suffix);
}

void cache_commit(const char *cache, const char *draft, struct key key)
{
	if (rename(draft, cache_path(cache, key).string) != 0)
		die("%s: cannot write: %s", draft, strerror(errno));
}

void cache_create(const char *cache)
{
	char *path = string_format("%s/", cache);

	for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		if (mkdir(path, 0777) != 0 && errno != EEXIST)
			die("%s: cannot make the folder: %s", path, strerror(errno));
	}
	free(path);
}

bool cache_has(const char *cache, struct key key)
{
	return access(cache_path(cache, key).string, F_OK) == 0;
}

void cache_put(const char *cache, struct key key, struct text content)
{
	struct path draft = cache_draft(cache, key);
	struct output output = output_create(draft.string, draft.string);

	output_write(&output, content);
	output_close(&output);
	cache_commit(cache, draft.string, key);
}

struct dictionary cache_list(const char *cache)
{
	struct dictionary names = {0};
	DIR *folder = opendir(cache);

	if (!folder)
		die("%s: cannot read: %s", cache, strerror(errno));
	for (const struct dirent *entry; (entry = readdir(folder));)
		if (strspn(entry->d_name, hexadecimal) == KEY_DIGITS)
			dictionary_add(&names, text_of(entry->d_name));
	closedir(folder);
	return names;
}

struct text cache_map(const char *path)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	struct text file = {"", 0};
	struct stat status;

	if (descriptor < 0 && errno == ENOENT)
		return file;
	if (descriptor < 0 || fstat(descriptor, &status) != 0)
		die("%s: cannot read: %s", path, strerror(errno));
	file.size = (size_t)status.st_size;
	if (file.size > 0)
		file.data = mmap(NULL, file.size, PROT_READ, MAP_PRIVATE, descriptor, 0);
	if (file.data == MAP_FAILED)
		die("%s: cannot read: %s", path, strerror(errno));
	close(descriptor);
	return file;
}

void cache_unmap(struct text file)
{
	if (file.size > 0)
		munmap((void *)file.data, file.size);
}

/* Where a file system has no locks, two makes at once may fail, but never mislead. */
void cache_lock(const char *cache)
{
	int lock = open(path_in(cache, text_of("lock"), "").string, O_RDWR | O_CREAT | O_CLOEXEC,
	                0666);

	while (lock >= 0 && flock(lock, LOCK_EX) != 0 && errno == EINTR)
		continue;
}

/* A draft's name ends in .HOST.PROCESS. */
static bool is_abandoned(struct text draft, const struct stat *file)
{
	struct text rest = text_after(draft, KEY_DIGITS + 1);
	struct utsname host;
	uint64_t process;

	uname(&host);
	if (text_take(&rest, host.nodename) && text_take(&rest, ".") &&
	    text_to_unsigned(rest, &process) && kill((pid_t)process, 0) != 0 && errno == ESRCH)
		return true;
	return time(NULL) - file->st_mtime > DRAFT_LIFE;
}

static bool is_older(const struct timespec *a, const struct timespec *b)
{
	return a->tv_sec != b->tv_sec ? a->tv_sec < b->tv_sec : a->tv_nsec < b->tv_nsec;
}

void cache_prune(const char *cache, const struct dictionary *kept, struct key plan)
{
	struct dictionary names = cache_list(cache);
	struct stat planned = {0}, file;

	stat(cache_path(cache, plan).string, &planned);
	for (size_t i = 0; i < names.count; i++) {
		struct text name = dictionary_key(&names, i);
		struct path path = path_in(cache, name, "");

		if (dictionary_find(kept, name) == DICTIONARY_ABSENT &&
		    stat(path.string, &file) == 0 &&
		    (name.size > KEY_DIGITS ? is_abandoned(name, &file)
		                            : is_older(&file.st_mtim, &planned.st_mtim)))
			unlink(path.string);
	}
	dictionary_free(&names);
}

void cache_empty(const char *cache)
{
	if (access(cache, F_OK) != 0)
		return;
	struct dictionary names = cache_list(cache);

	dictionary_add(&names, text_of("lock"));
	for (size_t i = 0; i < names.count; i++)
		unlink(path_in(cache, dictionary_key(&names, i), "").string);
	dictionary_free(&names);
}
