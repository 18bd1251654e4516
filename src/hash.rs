//! The one place that names the hasher, whose crate is unmaintained and may need replacing.

pub type HashMap<K, V> = std::collections::HashMap<K, V, fxhash::FxBuildHasher>;
