#include "filters/profile/stacks2tsv/stacks.h"

#include "common/base/report.h"
#include "filters/profile/stacks2tsv/perf_lines.h"

size_t stacks_read(struct input *input, const struct stack_options *options, struct profile runs[2])
{
	struct text line, start = input_peek(input, strlen("PERFILE2"));
	struct perf_head head;

	if (text_starts(start, "PERFILE2") || text_starts(start, "2ELIFREP"))
		return input_fail(input, "this is perf's own data; export it with: "
		                         "perf script -i FILE | stacks2tsv");
	while (input_line(input, &line)) {
		bool is_head = perf_head_parse(line, &head), is_folded = folded_fits(line);

		if (!(is_head && head.has_time) && (folded_is_remark(line) || perf_is_remark(line)))
			continue;
		if (is_head && (head.has_time || !is_folded)) {
			perf_script_read(input, line, options, runs);
			return 1;
		}
		if (is_folded)
			return folded_read(input, line, options, runs);
		return input_fail(input,
		                  "%s is neither the first line of a sample of perf script, "
		                  "nor a folded stack and its number",
		                  quote(line).string);
	}
	bool is_empty = input->line == 0;
	input->line = 0;
	return input_fail(input, is_empty ? "the input is empty" : "the input holds no sample");
}
