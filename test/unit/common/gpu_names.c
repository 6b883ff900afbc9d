#include "common/extract/gpu_names.h"

#include "common/base/memory.h"
#include "test/unit/unit.h"

static void assert_kernel(const char *spelt, const char *expected)
{
	struct gpu_names names = {0};

	assert_text(gpu_name_of_kernel(&names, text_of(spelt), NULL), expected);
	gpu_names_free(&names);
}

static void vendors_agree(void **state)
{
	static const char *const cases[][3] = {
		{"add(int, float *, const float *)", "add(int, float*, float const*)", "add"},
		{"void fill<(int)-4, (bool)1, (unsigned long)3>(T1 *)",
	         "void fill<-4, true, 3ul>(int*)", "fill<-4, 1, 3>"},
		{"void k<a<const b<c> *>, const d, (mode)2>(T1)",
	         "void k<a<b<c> const*>, d const, (mode)2>(int)", "k<a<b<c> const*>, d const, 2>"},
		{"void n::<unnamed>::k<a<b>>(T1)", "void n::(anonymous namespace)::k<a<b> >(a<b>)",
	         "n::k<a<b>>"},
		{"void k<f(const t &)::[lambda(int) (instance 2)]>(T1)",
	         "void k<f(t const&)::{lambda(int)#2}>(f(t const&)::{lambda(int)#2})",
	         "k<f(t const&)::{lambda(int)#2}>"},
		{"void unnamed>::k<32>(sphere (*)[9])", "void (anonymous namespace)::k<32>(int)",
	         "k<32>"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_kernel(cases[i][0], cases[i][2]);
		assert_kernel(cases[i][1], cases[i][2]);
	}
}

static void other_names_stay(void **state)
{
	(void)state;
	assert_kernel("", "");
	assert_kernel("gemm_128x64_tn", "gemm_128x64_tn");
	assert_kernel("smooth (level 2)", "smooth (level 2)");
	assert_kernel("k<true_type, 4d>", "k<true_type, 4d>");
	assert_kernel("main(int)::Kernel", "main(int)::Kernel");
	assert_kernel("void k<int, lo…", "k<int, lo…");
	assert_kernel("void k<int>(int, lo…", "k<int>");
}

static void overloads_stay_apart(void **state)
{
	struct gpu_names names = {0};
	struct input input;

	(void)state;
	input_open_memory(&input, "overloads", text_of(""));
	assert_text(gpu_name_of_kernel(&names, text_of("k(int)"), &input), "k");
	assert_text(gpu_name_of_kernel(&names, text_of("k(long)"), &input), "k(long)");
	assert_text(gpu_name_of_kernel(&names, text_of("k"), &input), "k #3");
	assert_text(gpu_name_of_kernel(&names, text_of("k(int)"), &input), "k");
	assert_int_equal(input.warnings, 2);
	input_close(&input);
	gpu_names_free(&names);
}

static void copies_are_named_by_direction(void **state)
{
	static const char *const cases[][2] = {
		{"[CUDA memcpy HtoD]", "memcpy Host-to-Device"},
		{"[CUDA memcpy Device-to-Host]", "memcpy Device-to-Host"},
		{"[CUDA Unified Memory memcpy DtoH]", "memcpy Unified Device-to-Host"},
		{"MEMORY_COPY_DEVICE_TO_DEVICE", "memcpy Device-to-Device"},
		{"CopyHostToDevice", "memcpy Host-to-Device"},
		{"Memcpy PtoP (Device -> Device)", "memcpy Peer-to-Peer"},
		{"async-copy", "async-copy"},
	};
	struct gpu_names names = {0};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_text(gpu_name_of_copy(&names, text_of(cases[i][0])), cases[i][1]);
	gpu_names_free(&names);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(vendors_agree),
		cmocka_unit_test(other_names_stay),
		cmocka_unit_test(overloads_stay_apart),
		cmocka_unit_test(copies_are_named_by_direction),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
