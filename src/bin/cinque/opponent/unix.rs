//! A brain and the processes that it starts, as a process group.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

/// Reads a group's number, and kills that group when its input ends. That happens however we
/// die, even by SIGKILL, which no handler of our own could answer.
const WATCHDOG: &str = r#"trap '' HUP INT TERM; read group; read _; kill -s KILL -- "-$group""#;

pub struct Family {
    pub head: Child,
    watchdog: Child,
}

impl Family {
    /// The new group also keeps the terminal's Ctrl-C from the brain, where it would look like a
    /// crash.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let head = command.process_group(0).spawn().inspect_err(|_| end(&mut watchdog))?;
        let group = format!("{}\n", head.id());
        let mut family = Self { head, watchdog };
        family.watchdog.stdin.as_mut().expect("it is piped").write_all(group.as_bytes())?;
        Ok(family)
    }

    /// The sum of the members' peak resident memory, in bytes.
    pub fn memory(&self) -> u64 {
        self.members().into_iter().filter_map(resident_kibibytes).sum::<u64>() << 10
    }

    /// Whether some thread is known to be computing or sleeping, which only Linux tells.
    pub fn is_busy(&self) -> bool {
        let threads = |member| std::fs::read_dir(format!("/proc/{member}/task"));
        self.members().into_iter().flat_map(threads).flatten().flatten().any(|thread| {
            let read = |name| std::fs::read_to_string(thread.path().join(name)).unwrap_or_default();
            read("status").contains("(running)") || read("wchan").contains("nanosleep")
        })
    }

    /// The head and, where `/proc` lists them, its descendants.
    fn members(&self) -> Vec<Pid> {
        let mut members = vec![Pid::from_child(&self.head)];
        let mut next = 0;
        while let Some(member) = members.get(next) {
            let threads = std::fs::read_dir(format!("/proc/{member}/task")).into_iter().flatten();
            for thread in threads.flatten() {
                let list =
                    std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
                members.extend(
                    list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)),
                );
            }
            next += 1;
        }
        members
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // A descendant may have left the group. Failure means that a process has already gone.
        for descendant in self.members().into_iter().skip(1) {
            kill_process(descendant, Signal::KILL).ok();
        }
        kill_process_group(Pid::from_child(&self.head), Signal::KILL).ok();
        end(&mut self.head);
        end(&mut self.watchdog);
    }
}

fn end(child: &mut Child) {
    child.kill().and_then(|()| child.wait()).ok();
}

#[cfg(target_os = "linux")]
fn resident_kibibytes(process: Pid) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

#[cfg(not(target_os = "linux"))]
fn resident_kibibytes(process: Pid) -> Option<u64> {
    let output =
        Command::new("ps").args(["-o", "rss=", "-p", &process.to_string()]).output().ok()?;
    String::from_utf8_lossy(&output.stdout).trim().parse().ok()
}
