#include "filters/counters/omnitrace2tsv/track_name.h"

/* The digits of a " [N]" at the start of `text`, or none. */
static struct text index_at(struct text text)
{
	if (!text_take(&text, " ["))
		return (struct text){text.data, 0};
	struct text digits = text_digits(&text);
	return text_starts(text, "]") ? digits : (struct text){digits.data, 0};
}

/* Cuts the first or the last index out of the name, and returns its digits. */
static struct text cut_index(struct text name, bool last, struct buffer *metric)
{
	for (size_t i = 0; i < name.size; i++) {
		size_t at = last ? name.size - 1 - i : i;
		struct text digits = index_at(text_after(name, at));

		if (digits.size > 0) {
			buffer_set(metric, (struct text){name.data, at});
			buffer_add(metric, text_between(text_end(digits) + 1, text_end(name)));
			return digits;
		}
	}
	return text_of("");
}

struct track_name track_name_split(struct text name, struct buffer *metric)
{
	struct track_name parts = {text_of(""), text_of(""), text_of("")};
	bool is_sampled = text_ends(name, " (S)");

	name.size -= is_sampled ? strlen(" (S)") : 0;
	parts.ends_in_zero =
		is_sampled && (text_starts(name, "Thread ") || text_starts(name, "CPU "));
	buffer_set(metric, name);
	if (is_sampled && text_take(&name, "Thread ")) {
		parts.thread = cut_index(name, true, metric);
	} else if (is_sampled && (text_starts(name, "GPU ") || text_starts(name, "CPU "))) {
		parts.device = cut_index(name, false, metric);
		parts.kind = (struct text){name.data, parts.device.size > 0 ? 3 : 0};
	}
	return parts;
}
