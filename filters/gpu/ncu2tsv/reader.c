#include "filters/gpu/ncu2tsv/reader.h"

void ncu_read(struct input *input, const struct ncu_sink *sink)
{
	struct launch launch = {.input = input, .sink = sink};
	struct csv_form csv = {0};
	struct text_form text = {0};
	struct text start = input_peek(input, 4);

	if (start.size >= 4 && memcmp(start.data, "NVR", 4) == 0)
		input_fail(input, "this is a report that only ncu can open; export it with: "
		                  "ncu --import FILE --csv --print-units base");
	input->is_job_log = true;
	for (struct text line; input_line(input, &line);) {
		if (!csv_form_read(&csv, &launch, line))
			text_form_read(&text, &launch, line);
		input->in_report = launch.is_open || csv.separator;
	}
	text_form_end(&text, &launch);
	if (launch.is_open && launch.count == 0)
		input_fail_cut(input, "the input ends before the first metric of a launch");
	launch_finish(&launch);
	input->line = 0;
	if (launch.serial == 0 && csv.separator)
		input_fail_cut(input, "the input ends under its header");
	if (launch.serial == 0)
		input_fail(input,
		           "not a report of ncu: it has no launch of a kernel, as text or CSV");
	csv_form_free(&csv);
	text_form_free(&text);
	launch_free(&launch);
}
