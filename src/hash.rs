//! The one place that names the hasher, whose crate is unmaintained and may need replacing.

pub type HashMap<K, V> = std::collections::HashMap<K, V, fxhash::FxBuildHasher>;

pub fn hash(value: &impl std::hash::Hash) -> u64 {
    // The hasher mixes its high bits best.
    fxhash::hash64(value).rotate_left(26)
}
