#include "common/extract/extract.h"
#include "filters/gem5/gem5tasks2tsv/tasks.h"

static struct extract_options options;
static const char *const columns[] = {"tick", "cpu", "pid", "tgid", "task", NULL};

static void extract_tasks(struct extraction *job, void *settings)
{
	struct tasks_reader reader = {&job->input};

	(void)settings;
	for (struct task_line task; tasks_next(&reader, &task);) {
		if (!extract_matches(job, task.name))
			continue;
		struct buffer *row = extract_row(job);
		row_padded_cell(row, task.tick);
		row_padded_cell(row, task.cpu);
		row_padded_cell(row, task.pid);
		row_padded_cell(row, task.tgid);
		row_text(row, task.name);
		row_end(row);
		extract_commit(job);
	}
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn gem5's task trace into a table, one row for each context switch.",
		.example = "gem5tasks2tsv < gem5/system.tasks.txt"};
	struct extractor extractor = {.columns = columns,
	                              .read = extract_tasks,
	                              .parallel = true,
	                              .usual_names = (const char *[]){"*.tasks.txt", NULL}};

	extract_add_options(&command, &options);
	struct strings files = options_parse(&command, argc, argv);
	return extract_run(&extractor, &options, files);
}
