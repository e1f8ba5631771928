// Each file here checks built-ins against values that the specification gives. It runs in two groups of 48
// work-items. A work-item's element of `failed` starts as 0, and ends as the last line whose check failed.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define EXPECT(condition) failed[get_global_id(0)] = (condition) ? failed[get_global_id(0)] : __LINE__
#define EXPECT_ALL(vector, ...) EXPECT(all((vector) == (__VA_ARGS__)))
#define EXPECT_NEAR(value, expected) EXPECT(fabs((value) - (expected)) <= fabs(expected) * 1e-6f)

// A zero that no compiler can know, so that the built-ins run in the lanes.
#define ZERO failed[get_global_id(0)]
