//! Times the engine's parts. Throughput is in moves, evaluations or nodes.

use cinque::workloads::Workloads;
use divan::Bencher;

fn main() {
    divan::Divan::default().sample_count(20).config_with_args().main();
}

fn time(bencher: Bencher, work: fn(&mut Workloads) -> u64) {
    let mut workloads = Workloads::default();
    bencher.counter(work(&mut workloads)).bench_local(|| work(&mut workloads));
}

#[divan::bench]
fn make_and_unmake(bencher: Bencher) {
    time(bencher, Workloads::make_and_unmake);
}

#[divan::bench]
fn make_evaluate_and_unmake(bencher: Bencher) {
    time(bencher, Workloads::evaluate);
}

#[divan::bench]
fn vcf(bencher: Bencher) {
    time(bencher, Workloads::vcf);
}

#[divan::bench]
fn search(bencher: Bencher) {
    time(bencher, Workloads::search);
}
