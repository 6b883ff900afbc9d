#include "filters/craypat/pat2tsv/reader.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "common/base/memory.h"

#define BLOCK(scope, lines) "==========\n  " scope "\n----------\n" lines
#define ONE_BLOCK(lines) "Table 1:  T\nPE=HIDE\n" BLOCK("Total", lines) "==========\n"

/* Expects the entries as lines of SCOPE|METRIC|VALUE|UNIT, then any failure, read strictly. */
static void expect(const char *report, const char *expected)
{
	struct input input;
	struct reader reader = {.lines.streams.whole = &input, .strict = true};
	struct transcript transcript = {0};
	struct buffer found = {0};

	input_open_memory(&input, "in", text_of(report));
	while (reader_next(&reader, &transcript))
		for (size_t i = 0; i < transcript.count; i++) {
			const struct entry *entry = &transcript.entries[i];
			struct span cells[] = {entry->section.scope, entry->metric, entry->value,
			                       entry->unit};

			for (size_t j = 0; j < COUNT_OF(cells); j++) {
				buffer_add(&found, transcript_text(&transcript, cells[j]));
				buffer_add_byte(&found, j + 1 < COUNT_OF(cells) ? '|' : '\n');
			}
		}
	buffer_add_string(&found, input.failure ? input.failure : "");
	assert_string_equal(buffer_string(&found), expected);
	buffer_free(&found);
	transcript_free(&transcript);
	reader_free(&reader);
	input_close(&input);
}

static void every_shape_of_a_metric_line_is_read(void **state)
{
	static const char *const shapes[][2] = {
		{"A:B  12.75 ", "Total|A:B|12.75|\n"},
		{"Thread Time  5,150.863371 secs", "Total|Thread Time|5150.863371|secs\n"},
		{"Time%  100.0% ", "Total|Time%|100.0|%\n"},
		{"Imb. Time  -- secs", "Total|Imb. Time||secs\n"},
		{"A_B  0.013G/sec  1,321.000 misses",
	         "Total|A_B|1321.000|misses\nTotal|A_B [G/sec]|0.013|G/sec\n"},
		{"A_B  646.075 /sec  314 hits",
	         "Total|A_B|314|hits\nTotal|A_B [/sec]|646.075|/sec\n"},
		{"PM Node  292 W  899 J", "Total|PM Node|899|J\nTotal|PM Node [W]|292|W\n"},
		{"MIPS  17,390.30M/sec", "Total|MIPS|17390.30|M/sec\n"},
		{"Overhead : Time  0.2%", "Total|Overhead : Time|0.2|%\n"},
		{"D1 hit,miss  95.8% hits  4.2% misses",
	         "Total|D1 hit,miss|95.8|% hits\nTotal|D1 hit,miss [% misses]|4.2|% misses\n"},
		{"Ops / time  2.5M/sec  9 ops  9.8%peak(DP)",
	         "Total|Ops / time|9|ops\nTotal|Ops / time [M/sec]|2.5|M/sec\n"
	         "Total|Ops / time [%peak(DP)]|9.8|%peak(DP)\n"},
		{"HiMem Node 0 (MiBytes)  683.7", "Total|HiMem Node 0 (MiBytes)|683.7|MiBytes\n"},
		{"A:\n    B:\n    c=2  7", "Total|A:B:c=2|7|\n"},
		{"Lines from \n    Memory  7 lines", "Total|Lines from Memory|7|lines\n"},
		{"A_B 1,000 ops", "Total|A_B|1000|ops\n"},
		{"Lines 2 12.5G/sec  7", "Total|Lines 2|7|\nTotal|Lines 2 [G/sec]|12.5|G/sec\n"},
		{"Odd  -3.9e+04 x  nan y", "Total|Odd|-3.9e+04|x\nTotal|Odd [y]|nan|y\n"},
		{"Same  1 x  2 x  3 x  4",
	         "Total|Same|1|x\nTotal|Same [x]|2|x\nTotal|Same [3]|3|x\nTotal|Same [4]|4|\n"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(shapes); i++) {
		char *report = string_format(ONE_BLOCK("  %s\n"), shapes[i][0]);

		expect(report, shapes[i][1]);
		free(report);
	}
}

static void a_damaged_number_is_never_read_in_part(void **state)
{
	static const char *const numbers[] = {"3,05",
	                                      "3,056407",
	                                      "0,123",
	                                      "1234,567",
	                                      "1.234,5",
	                                      "12.3.4",
	                                      "12x",
	                                      "123Processing step",
	                                      "1 2 3 4 5 6 7 8 9"};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(numbers); i++) {
		char *report = string_format(ONE_BLOCK("  A_B  %s\n"), numbers[i]);
		char *failure = string_format(
			"in:6: a line in a table is not understood: 'A_B  %s'", numbers[i]);

		expect(report, failure);
		free(report);
		free(failure);
	}
}

static void a_name_that_never_gets_its_value_is_not_understood(void **state)
{
	(void)state;
	expect(ONE_BLOCK("  Lonely\n  A_B  1\n"),
	       "in:6: a line in a table is not understood: 'Lonely'");
	expect(ONE_BLOCK("    TAIL_OF_NAME  1\n"),
	       "in:6: a line in a table is not understood: 'TAIL_OF_NAME  1'");
}

static void a_scope_may_wrap_and_the_closing_rule_may_be_doubled(void **state)
{
	(void)state;
	expect("Table 1:  T\n" BLOCK("Total", "  A  1\n")
	               BLOCK("USER /\n    f", "  A  2\n") "==========\n==========\nProgram: x\n",
	       "Total|A|1|\nUSER / f|A|2|\n");
}

static void headers_are_joined_down_their_columns(void **state)
{
	(void)state;
	expect("Table 1:  T\n"
	       " PM_ENERGY | Bytes/ |  Time | HiMem | File Name=!x/^/(proc|sys)/\n"
	       " :NODE (J) |   Call | (Loop |     1 |  PE=HIDE\n"
	       "           |        | Adj.) |       |\n"
	       "|-----\n"
	       "| 1,000 | 2 | -- | 4.0% | operator|\n"
	       "|=====\n",
	       "operator||PM_ENERGY:NODE (J)|1000|J\noperator||Bytes/ Call|2|\n"
	       "operator||Time (Loop Adj.)||\noperator||HiMem 1|4.0|%\n");
}

static void only_children_are_nodes_in_every_form(void **state)
{
	(void)state;
	expect("Table 1:  T\n Samp |Group\n\n 9 |Total\n|---\n"
	       "| 8 |a\n| 7 | b\n3  |  c\n4 6 |   d\n| 5 |e\n|  | f\n|||---\n3|| 4 |g\n|===\n",
	       "Total|Samp|9|\na|Samp|8|\na / b|Samp|7|\na / b / c / d|Samp|6|\ne|Samp|5|\n"
	       "e / f / g|Samp|4|\n");
}

static void a_paste_that_squeezed_its_spaces_keeps_its_tree(void **state)
{
	(void)state;
	expect("Table 1: T\nMsg | Msg | Function\n| Count | Caller\n\n9 | 8 | Total\n|---\n"
	       "| 7 | 6 | send\n| | | halo\n3 | | main\n||||---\n4||| 5 | 4 | pe.1\n|===\n",
	       "Total|Msg|9|\nTotal|Msg Count|8|\nsend|Msg|7|\nsend|Msg Count|6|\n"
	       "send / halo / main / pe.1|Msg|5|\nsend / halo / main / pe.1|Msg Count|4|\n");
}

static void a_row_with_no_parent_is_not_understood(void **state)
{
	(void)state;
	expect("Table 1:  T\n Samp | Group\n|---\n| 8 | a\n3|| 7 | c\n|===\n",
	       "in:5: a line in a table is not understood: '3|| 7 | c'");
}

static void rows_in_a_plain_frame_state_no_depth(void **state)
{
	(void)state;
	expect("Table 1:  T\n Samp | PE\n-----\n 3 | pe.0\n 1 | pe.1\n=====\n",
	       "pe.0|Samp|3|\npe.1|Samp|1|\n");
}

static void a_list_of_osts_keeps_its_commas(void **state)
{
	(void)state;
	expect("Table 1:  Lustre\n  1 of 2 files shown.\n File Path | Stripe | OST list\n"
	       "           |   size |\n-----\n 10 | 1,024 | 100,101\n=====\n",
	       "10|Stripe size|1024|\n10|OST list|100,101|\n");
}

static void a_lone_root_needs_no_rule_unless_rows_could_follow(void **state)
{
	(void)state;
	expect("Table 1:  T\n Time | PE=HIDE\n\n 2 | Total", "Total|Time|2|\n");
	expect("Table 1:  T\n Time | PE\n\n 2 | Total\n\nProgram invocation:  a\n",
	       "Total|Time|2|\n");
	expect("Table 1:  T\n Time | PE\n\n 2 | Total\n",
	       "Total|Time|2|\nin:4: the report is cut short: the input ends inside table 1");
}

static void csv_paths_are_cut_where_their_parents_end(void **state)
{
	(void)state;
	expect("Table 1:  T\nLevel,Samp%,Group/Source/Line\n0,100.0%,Total\n1, 9.0%, USER\n"
	       "2,8.0%,USER/src/a.c\n3,7.0%,USER/src/a.c/line.1\n2,--,USER/f<a,b>\n"
	       "2,6.0%,\"USER/g<a, b>\"\n",
	       "Total|Samp%|100.0|%\nUSER|Samp%|9.0|%\nUSER / src/a.c|Samp%|8.0|%\n"
	       "USER / src/a.c / line.1|Samp%|7.0|%\nUSER / f<a,b>|Samp%||%\n"
	       "USER / g<a, b>|Samp%|6.0|%\n");
}

static void facts_are_numbers_only_where_they_are_quantities(void **state)
{
	(void)state;
	expect("CrayPat/X:  Version 1\nNumber of Nodes:  1,024\n"
	       "Numbers of Threads per PE:  16  threads on each of  270  PEs\n"
	       "                            17  threads on  1  PE\n"
	       "DRAM:  64 GiB DDR4-2400 on 2.6 GHz nodes\nBoost:  1 PE has CPB capability\n"
	       "High Memory:  1,200.5 MiBytes  2.5 MiBytes per PE\nData file:\n  /a,b\n"
	       "Table 1:  T\nNo File Name had data that satisfied the selection criteria.\n",
	       "|CrayPat/X|Version 1|\n|Number of Nodes|1024|\n|Numbers of Threads per PE|16|\n"
	       "|DRAM|64 GiB DDR4-2400 on 2.6 GHz nodes|\n|Boost|1 PE has CPB capability|\n"
	       "|High Memory|1200.5|MiBytes\n|High Memory [MiBytes per PE]|2.5|MiBytes per PE\n"
	       "|Data file|/a,b|\n");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_shape_of_a_metric_line_is_read),
		cmocka_unit_test(a_damaged_number_is_never_read_in_part),
		cmocka_unit_test(a_name_that_never_gets_its_value_is_not_understood),
		cmocka_unit_test(a_scope_may_wrap_and_the_closing_rule_may_be_doubled),
		cmocka_unit_test(headers_are_joined_down_their_columns),
		cmocka_unit_test(only_children_are_nodes_in_every_form),
		cmocka_unit_test(a_paste_that_squeezed_its_spaces_keeps_its_tree),
		cmocka_unit_test(a_row_with_no_parent_is_not_understood),
		cmocka_unit_test(rows_in_a_plain_frame_state_no_depth),
		cmocka_unit_test(a_list_of_osts_keeps_its_commas),
		cmocka_unit_test(a_lone_root_needs_no_rule_unless_rows_could_follow),
		cmocka_unit_test(csv_paths_are_cut_where_their_parents_end),
		cmocka_unit_test(facts_are_numbers_only_where_they_are_quantities),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
