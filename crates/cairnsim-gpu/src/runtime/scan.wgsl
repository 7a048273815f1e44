// Exclusive prefix sums of the first `args.count` numbers of `words`, in place, by reduce-then-scan. Each thread has a
// segment of `args.operand` consecutive numbers.

var<storage, read_write> group_totals: array<u32>;

var<workgroup> thread_totals: array<u32, GROUP>;
var<workgroup> segment_totals: array<u32, SEGMENTS>;

// Adds up to a limit of 2³¹ − 1, so that a total that is too large cannot wrap round to a small one that the host
// accepts.
fn saturating_add(a: u32, b: u32) -> u32 {
    return min(a + b, 0x7fffffffu);
}

// Sums one value from each thread of the workgroup. Returns the sum over the threads before this one, and that over
// all.
fn scan_group(thread: u32, value: u32) -> vec2u {
    const SEGMENT = GROUP / SEGMENTS;
    thread_totals[thread] = value;
    workgroupBarrier();
    if thread < SEGMENTS {
        var sum = 0u;
        for (var k = 0u; k < SEGMENT; k++) {
            let own = thread_totals[thread * SEGMENT + k];
            thread_totals[thread * SEGMENT + k] = sum;
            sum = saturating_add(sum, own);
        }
        segment_totals[thread] = sum;
    }
    workgroupBarrier();
    var sums = vec2u(thread_totals[thread], 0u);
    for (var k = 0u; k < SEGMENTS; k++) {
        sums.x = saturating_add(sums.x, select(0u, segment_totals[k], k < thread / SEGMENT));
        sums.y = saturating_add(sums.y, segment_totals[k]);
    }
    return sums;
}

// The start and the end of a thread's segment of `words`.
fn segment_of(thread: u32) -> vec2u {
    return min(vec2u(thread, thread + 1u) * args.operand, vec2u(due_count(args.count)));
}

fn sum_of(segment: vec2u) -> u32 {
    var sum = 0u;
    for (var k = segment.x; k < segment.y; k++) {
        sum = saturating_add(sum, words[k]);
    }
    return sum;
}

// The first pass: writes the sum of each workgroup's segments to `group_totals`.
@compute @workgroup_size(GROUP)
fn scan_totals(@builtin(global_invocation_id) id: vec3u) {
    let sums = scan_group(id.x % GROUP, sum_of(segment_of(id.x)));
    if id.x % GROUP == 0u {
        group_totals[id.x / GROUP] = sums.y;
    }
}

// The second pass: replaces each number by the sum of all numbers before it.
@compute @workgroup_size(GROUP)
fn scan(@builtin(global_invocation_id) id: vec3u) {
    let thread = id.x % GROUP;
    var before = 0u;
    for (var group = thread; group < id.x / GROUP; group += GROUP) {
        before = saturating_add(before, group_totals[group]);
    }
    var sum = scan_group(thread, before).y;
    let segment = segment_of(id.x);
    sum = saturating_add(sum, scan_group(thread, sum_of(segment)).x);
    for (var k = segment.x; k < segment.y; k++) {
        let own = words[k];
        words[k] = sum;
        sum = saturating_add(sum, own);
    }
}
