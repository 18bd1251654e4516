//! Times the engine's parts. Throughput is in moves, evaluations or nodes.

use cinque::workloads::Workloads;
use criterion::{Criterion, Throughput};

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("engine");
    let mut workloads = Workloads::default();
    let mut time = |name: &str, work: fn(&mut Workloads) -> u64| {
        group.throughput(Throughput::Elements(work(&mut workloads)));
        group.bench_function(name, |bencher| bencher.iter(|| work(&mut workloads)));
    };
    time("make and unmake", Workloads::make_and_unmake);
    time("make, evaluate and unmake", Workloads::evaluate);
    time("vcf", Workloads::vcf);
    time("search", Workloads::search);
    group.finish();
    criterion.final_summary();
}
