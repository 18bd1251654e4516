use std::fs;

use anyhow::bail;

use super::*;

/// A folder that holds `old`, and a way to name its files.
fn folder() -> (tempfile::TempDir, impl Fn(&str) -> PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_owned();
    fs::write(path.join("old"), "precious").unwrap();
    (folder, move |name: &str| path.join(name))
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let error = format!("{:#}", result.err().expect("it is refused"));
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_claim_or_a_failed_write_changes_nothing() {
    let (folder, file) = folder();
    let mut outputs = Outputs::new(true);
    for name in ["old", "new"] {
        let failed = outputs.claim(file(name)).unwrap().stream(|writer| {
            writer.write_all(&[b'x'; 3 * BUFFER_BYTES])?;
            bail!("the work failed")
        });
        assert_eq!(format!("{:#}", failed.unwrap_err()), "the work failed");
    }
    assert_eq!(fs::read_to_string(file("old")).unwrap(), "precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn only_force_replaces_data_even_if_it_came_after_the_claim() {
    let (folder, file) = folder();
    let mut outputs = Outputs::new(false);
    assert_refused(outputs.claim(file("old")), "old exists; --force replaces it");
    let late = outputs.claim(file("late")).unwrap();
    fs::write(file("late"), "theirs").unwrap();
    assert_refused(late.write("ours"), "cannot write");
    fs::write(file("empty"), "").unwrap();
    outputs.claim(file("empty")).unwrap().write("ours").unwrap();
    Outputs::new(true).claim(file("old")).unwrap().write("ours").unwrap();
    let texts = ["late", "empty", "old"].map(|name| fs::read_to_string(file(name)).unwrap());
    assert_eq!(texts, ["theirs", "ours", "ours"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_name_that_cannot_be_written_is_refused_at_the_claim() {
    let (folder, file) = folder();
    let mut outputs = Outputs::new(true);
    assert_refused(outputs.claim(&folder), "it names a folder");
    assert_refused(outputs.claim(file("new/")), "it names a folder");
    assert_refused(outputs.claim(file("absent/new")), "cannot write");
    assert_refused(outputs.claim(file(&"x".repeat(300))), "cannot write");
    assert!(outputs.claim("-").unwrap().is_standard());
    assert_refused(outputs.claim("/dev/stdout"), "two outputs would be printed");
}

#[cfg(unix)]
#[test]
fn links_hide_no_input_and_no_other_output() {
    use std::os::unix::fs::symlink;
    let (_folder, file) = folder();
    fs::hard_link(file("old"), file("hard")).unwrap();
    for (target, name) in [("old", "soft"), ("new", "dangling"), (".", "here"), ("ring", "ring")] {
        symlink(target, file(name)).unwrap();
    }
    for name in ["old", "hard", "soft", "here/old"] {
        let mut outputs = Outputs::new(true).reading([file("old")]);
        assert_refused(outputs.claim(file(name)), "a file that this command reads");
    }
    for [first, second] in [["new", "dangling"], ["here/new", "new"], ["old", "hard"]] {
        let mut outputs = Outputs::new(true);
        outputs.claim(file(first)).unwrap();
        assert_refused(outputs.claim(file(second)), "are the same file");
    }
    assert_refused(Outputs::new(true).claim(file("ring")), "in a circle");
}

#[cfg(unix)]
#[test]
fn a_link_a_device_and_permissions_outlast_a_write() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (_folder, file) = folder();
    fs::set_permissions(file("old"), fs::Permissions::from_mode(0o640)).unwrap();
    for (target, name) in [("old", "soft"), ("new", "dangling")] {
        symlink(target, file(name)).unwrap();
        Outputs::new(true).claim(file(name)).unwrap().write("ours").unwrap();
        assert!(file(name).is_symlink());
        assert_eq!(fs::read_to_string(file(target)).unwrap(), "ours");
    }
    assert_eq!(file("old").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(Place::of(Path::new("/dev/null")).unwrap(), Place::Stream);
}
