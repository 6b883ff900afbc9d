#include "filters/gem5/tsv2apc/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/spool.h"
#include "common/io/staging.h"
#include "filters/gem5/tsv2apc/tar.h"

#define ARCHIVED_FOLDER "capture.apc/"

/* The data comes first: only it can still meet bad input, and then nothing has been written. */
static const struct {
	const char *name;
	void (*write)(struct capture *capture, struct output *output);
} files[] = {
	{"0000000000", capture_write_data},
	{"captured.xml", capture_write_counters},
	{"session.xml", capture_write_session},
};

static bool is_empty(DIR *folder)
{
	for (const struct dirent *entry; (entry = readdir(folder));)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			return false;
	return true;
}

static bool is_capture(DIR *folder)
{
	return faccessat(dirfd(folder), "0000000000", F_OK, 0) == 0 &&
	       faccessat(dirfd(folder), "captured.xml", F_OK, 0) == 0;
}

void folder_check(const char *path)
{
	DIR *folder = opendir(path);

	if (!folder && errno == ENOENT)
		return;
	if (!folder && errno != ENOTDIR)
		die("%s: cannot write: %s", path, strerror(errno));
	if (!folder || !(is_capture(folder) || is_empty(folder)))
		die("%s is not a capture, so it is not replaced; remove it or choose another name",
		    path);
	closedir(folder);
}

void folder_write(struct capture *capture, const char *path)
{
	const char *staged = staging_folder(path);

	for (size_t i = 0; i < COUNT_OF(files); i++) {
		char *file = string_format("%s/%s", staged, files[i].name);
		struct output output = output_create(file, path);

		files[i].write(capture, &output);
		output_close(&output);
		free(file);
	}
	folder_check(path); /* again, since reading may have taken hours */
	staging_commit();
}

void folder_write_archive(struct capture *capture)
{
	struct output archive = output_standard();

	tar_add_folder(&archive, ARCHIVED_FOLDER);
	for (size_t i = 0; i < COUNT_OF(files); i++) {
		char *name = string_format(ARCHIVED_FOLDER "%s", files[i].name);
		struct output spool = spool_create(); /* a header states its file's size */

		files[i].write(capture, &spool);
		tar_add_file(&archive, name, &spool);
		output_close(&spool);
		free(name);
	}
	tar_end(&archive);
	output_close(&archive);
}
