//! The library's public interface.
