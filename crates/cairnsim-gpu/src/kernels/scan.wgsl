// Exclusive prefix sums in place. Each thread has a run of `args.first` values.

var<storage, read_write> scanned: array<u32>;
var<storage, read_write> group_totals: array<u32>;

var<workgroup> lane_totals: array<u32, GROUP>;
var<workgroup> run_totals: array<u32, 8>;

// A total that is too large must not wrap round to one that looks fine.
fn plus(a: u32, b: u32) -> u32 {
    return min(a + b, 0x7fffffffu);
}

// The sum over the lanes before this one, and over all.
fn scan_group(lane: u32, value: u32) -> vec2u {
    const RUN = GROUP / 8u;
    lane_totals[lane] = value;
    workgroupBarrier();
    if lane < 8u {
        var sum = 0u;
        for (var k = lane * RUN; k < (lane + 1u) * RUN; k++) {
            let own = lane_totals[k];
            lane_totals[k] = sum;
            sum = plus(sum, own);
        }
        run_totals[lane] = sum;
    }
    workgroupBarrier();
    var sums = vec2u(lane_totals[lane], 0u);
    for (var k = 0u; k < 8u; k++) {
        sums.x = plus(sums.x, select(0u, run_totals[k], k < lane / RUN));
        sums.y = plus(sums.y, run_totals[k]);
    }
    return sums;
}

fn run_of(thread: u32) -> vec2u {
    return min(vec2u(thread, thread + 1u) * args.first, vec2u(args.count));
}

fn sum_of(run: vec2u) -> u32 {
    var sum = 0u;
    for (var k = run.x; k < run.y; k++) {
        sum = plus(sum, scanned[k]);
    }
    return sum;
}

@compute @workgroup_size(GROUP)
fn scan_totals(@builtin(global_invocation_id) id: vec3u) {
    let sums = scan_group(id.x % GROUP, sum_of(run_of(id.x)));
    if id.x % GROUP == 0u {
        group_totals[id.x / GROUP] = sums.y;
    }
}

@compute @workgroup_size(GROUP)
fn scan(@builtin(global_invocation_id) id: vec3u) {
    let lane = id.x % GROUP;
    var before = 0u;
    for (var group = lane; group < id.x / GROUP; group += GROUP) {
        before = plus(before, group_totals[group]);
    }
    var sum = scan_group(lane, before).y;
    let run = run_of(id.x);
    sum = plus(sum, scan_group(lane, sum_of(run)).x);
    for (var k = run.x; k < run.y; k++) {
        let own = scanned[k];
        scanned[k] = sum;
        sum = plus(sum, own);
    }
}
